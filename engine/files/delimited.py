"""Small text tables that QGIS does not load as layers."""

from __future__ import annotations

import csv
import io
from pathlib import Path

from ..messages import ToolError, tr

MOST_BYTES = 100 << 20


def read_rows(path: Path) -> list[list[str]]:
    """The rows that are not empty. Cells are parted by tabs, semicolons, commas or spaces, in this order of choice."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(tr("it is larger than {most} MB.", most=MOST_BYTES >> 20))
        text = path.read_bytes().decode("utf-8-sig")
        unquoted = "".join(text.split('"')[::2]).splitlines()
        lines = [line for line in unquoted if line.strip()]
        delimiter = next((mark for mark in "\t;," if 2 * sum(mark in line for line in lines) >= len(lines)), " ")
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        return [row for row in rows if any(map(str.strip, row))]
    except UnicodeDecodeError:
        cause = tr("it is not UTF-8. Save it as CSV UTF-8.")
    except (ValueError, csv.Error, OSError) as error:
        cause = str(error)
    raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=cause))
