"""Tables as people save them, in the clustering and similarity tools."""

import pytest

from anomaly_toolbox.engine.tables import columns


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["1,234.5", "7"], [1234.5, 7]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1 234,5", "\u22122"], [1234.5, -2]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1.250", "1e3"], [1.25, 1000]),
    ],
)
def test_numbers_are_read_in_any_convention(cells, expected):
    assert columns.numbers("x", cells, None, required=True).tolist() == expected


@pytest.mark.parametrize("written", ["9 Feb 2021", "09-FEB-2021", "February 9, 2021", "2021-02-09"])
def test_a_month_may_be_named(written):
    assert columns.dates("day", [written, None, "Jan 1970"]) == [18667, None, 0]
