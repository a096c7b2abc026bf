"""What a search covered and left out. Each hit carries it, so that it survives any copy of the layer."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import islice

from ..messages import tr
from .marks import Hit

STORED_FAILURES = 10


@dataclass(frozen=True)
class Summary:
    """
    Attributes
    ----------
    first, last : str
        When the frames were taken, by the camera's clock; empty if that is not known.
    failed : dict
        Why files were not searched. There were `failed_count`, which may be more.
    """

    name: str = ""
    frames: int = 0
    first: str = ""
    last: str = ""
    failed: dict[str, str] = field(default_factory=dict)
    failed_count: int = 0
    warnings: list[str] = field(default_factory=list)

    def as_text(self) -> str:
        stored = replace(self, failed=dict(islice(self.failed.items(), STORED_FAILURES)))
        return json.dumps(asdict(stored), ensure_ascii=False)

    @classmethod
    def of(cls, hits: Iterable[Hit]) -> Summary:
        """That of most hits: a few may be left from an earlier search."""
        for text, _ in Counter(hit["search"] for hit in hits if hit.get("search")).most_common():
            try:
                return cls(**json.loads(text))
            except (ValueError, TypeError):  # a format with short fields has cut it
                continue
        return cls()

    def problems(self) -> list[str]:
        """What a reviewer must know, a sentence each."""
        lines = [tr("{name} was not searched. {cause}", name=name, cause=cause) for name, cause in self.failed.items()]
        if more := self.failed_count - len(self.failed):
            lines.append(tr("{count} more files were not searched.", count=more))
        return lines + self.warnings
