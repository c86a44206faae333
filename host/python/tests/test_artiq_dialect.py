"""A kernel's arithmetic and the widths of its integers, against answers that ARTIQ's own compiler gave."""

# ruff: noqa: F821

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

sys.path.append(str(ROOT))

from dialect import probes  # noqa: E402

from fuzzing.kernels import marks, runs  # noqa: E402
from fuzzing.kernels.__main__ import accepted  # noqa: E402
from fuzzing.kernels.marks import kernel, see  # noqa: E402

FOLDER = Path(__file__).with_name("dialect")
PROBED = (FOLDER / "probes.out").read_text().splitlines()


def test_the_probes():
    assert runs.shown_by_xc(probes.main, *probes.ARGUMENTS) == PROBED


def test_the_probes_answers_are_artiqs():
    if pytest.importorskip("artiq").__version__.startswith("7"):
        pytest.skip("ARTIQ 7 takes only its own annotations")
    from fuzzing.kernels.oracle import run_in_artiq

    marks.seen.clear()
    run_in_artiq(probes.main, *probes.ARGUMENTS)
    assert marks.seen == PROBED


def test_generated_kernels():
    """After a change to the generator: `python3 -m fuzzing.kernels 30 --answers .../generated.json`."""
    kernels = accepted(0, json.loads((FOLDER / "generated.json").read_text()))
    expected = dict(next(kernels) for _ in range(30))
    assert dict(zip(expected, runs.in_xc(list(expected)))) == expected


class Slow:
    def __init__(self):
        self.time_mu = np.int64(0)

    @kernel
    def prepare(self):
        self.time_mu = 3_000_000 * 1000


class Slower(Slow):
    @kernel
    def prepare(self):
        self.time_mu = 5_000_000 * 1000


@kernel
def beyond_artiq(drivers, count):
    for driver in drivers:
        driver.prepare()
        see(driver.time_mu)
    waits, stamps = {"long": 1 << 40}, []
    stamps.append(1 << 41)
    at_mu(waits["long"])
    delay_mu(stamps[0])
    delay_mu(count * count)
    either = count
    either = now_mu()
    see(either + 1, np.array([count, either])[1])


def test_what_artiq_refuses_loses_no_bits():
    end = 2**40 + 2**41 + 10**10
    shown = runs.shown_by_xc(beyond_artiq, [Slow(), Slower()], np.int32(100_000))
    assert shown == ["3000000000L", "5000000000L", f"{end + 1}L {end}L"]
