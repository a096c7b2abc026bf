"""Equal pixels, counted once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..job import Job
from ..numerics.jit import jit_no_alloc

CHUNK = 1 << 17  # rows in one thread's turn
MOST_SHARES = 8  # of the hash table. Each reads every row's hash
GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # Knuth's multiplier


class Groups(NamedTuple):
    values: np.ndarray  # the distinct rows, in order of appearance
    counts: np.ndarray
    places: np.ndarray  # each row's place in `values`


def group(rows: np.ndarray, job: Job) -> Groups:
    """Group the equal rows of a C-ordered array of shape (pixels, bands). Each thread takes a share of the hashes."""
    words, quiet = rows.view(f"u{rows.itemsize}"), job.silent()
    chunks = [slice(start, start + CHUNK) for start in range(0, len(rows), CHUNK)]
    hashes, firsts, counts = (
        np.empty(len(rows), np.uint32),
        np.empty(len(rows), np.int32),
        np.zeros(len(rows), np.int32),
    )
    quiet.run(lambda chunk: _hash(words[chunk], hashes[chunk]), chunks)
    shares = 1 << (min(job.threads, MOST_SHARES, len(chunks)).bit_length() - 1)

    def match(share: int) -> None:
        size = sum(np.count_nonzero(hashes[chunk] & (shares - 1) == share) for chunk in chunks)
        slots, room = np.full(1 << int(size + size // 4).bit_length(), -1, np.int32), np.empty(CHUNK + 1, np.int32)
        for chunk in quiet.each(chunks):
            _match(words, hashes, chunk.start, min(chunk.stop, len(rows)), share, shares, slots, room, firsts, counts)

    job.run(match, range(shares))
    starts = np.cumsum([0, *quiet.collect(lambda chunk: np.count_nonzero(counts[chunk]), chunks)])
    groups = Groups(np.empty((starts[-1], rows.shape[1]), rows.dtype), np.empty(starts[-1], np.int32), firsts)
    numbers = hashes.view(np.int32)  # of the groups, at their first rows

    def gather(index: int) -> None:
        distinct, place = np.flatnonzero(counts[chunks[index]]) + index * CHUNK, slice(*starts[index : index + 2])
        groups.values[place], groups.counts[place] = rows.take(distinct, axis=0), counts.take(distinct)
        numbers[distinct] = np.arange(place.start, place.stop)

    def renumber(chunk: slice) -> None:
        groups.places[chunk] = numbers.take(firsts[chunk])

    quiet.run(gather, range(len(chunks)))
    quiet.run(renumber, chunks)
    return groups


@jit_no_alloc
def _hash(words: np.ndarray, hashes: np.ndarray) -> None:
    for row in range(len(words)):
        mixed = np.uint64(0)
        for band in range(words.shape[1]):
            mixed = (mixed ^ np.uint64(words[row, band])) * GOLDEN
            mixed ^= mixed >> np.uint64(32)
        hashes[row] = mixed


@jit_no_alloc
def _match(
    words: np.ndarray,
    hashes: np.ndarray,
    start: int,
    stop: int,
    share: int,
    shares: int,
    slots: np.ndarray,
    own: np.ndarray,
    firsts: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Find the first equal of each row of this `share`, by open addressing in `slots`, and count the row there."""
    size, mask = 0, len(slots) - 1
    for row in range(start, stop):
        own[size] = row
        size += hashes[row] & (shares - 1) == share
    for row in own[:size]:
        slot = hashes[row] // MOST_SHARES & mask
        while slots[slot] >= 0:
            same = True
            for band in range(words.shape[1]):
                same &= words[slots[slot], band] == words[row, band]
            if same:
                break
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            slots[slot] = row
        firsts[row] = slots[slot]
        counts[slots[slot]] += 1
