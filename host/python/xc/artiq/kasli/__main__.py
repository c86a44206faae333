"""`python -m xc.artiq.kasli experiment.py` compares the two compilers on the stand-in. See docs/artiq.md."""

import importlib.util
import itertools
import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy

from xc._errors import Error
from xc.artiq._command import complain, new_parser, parse
from xc.artiq._events import Event
from xc.artiq.kasli._trial import CORES, TIME_IS_UP, Trial, run_trial

_MOST_SHOWN = 5


def main() -> None:
    description = (
        "Runs an experiment through ARTIQ's compiler and xc's on a stand-in for a Kasli, and shows what differs."
    )
    options = parse(new_parser("python -m xc.artiq.kasli", description))
    if not all(map(importlib.util.find_spec, ("unicorn", "elftools"))):
        sys.exit("error: the stand-in needs two more packages: pip install unicorn pyelftools")
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(run_trial, options, name, timed) for timed in (False, True) for name in CORES]
        try:
            theirs, ours, theirs_timed, ours_timed = (run.result() for run in runs)
        except Error as error:
            return complain(error)
    # The two need not have got equally far by a time limit.
    is_cut = theirs.ending == ours.ending == TIME_IS_UP
    verdicts = [
        _show("events", _differences("event", _events(theirs), _events(ours), is_cut), len(ours.events)),
        _show("datasets", _dataset_differences(theirs.datasets, ours.datasets), len(ours.datasets)),
        _show("printed lines and calls", _differences("line", theirs.lines, ours.lines, is_cut), len(ours.lines)),
        _show_ending("ending", theirs, ours),
        _show_ending("ending when instructions take time", theirs_timed, ours_timed),
    ]
    if theirs_timed.least_slack is not None and ours_timed.least_slack is not None:
        change = ours_timed.least_slack - theirs_timed.least_slack
        print(f"least slack: ARTIQ {theirs_timed.least_slack} mu, xc {ours_timed.least_slack} mu ({change:+})")
    sys.exit(not all(verdicts))


def _events(trial: Trial) -> list[str]:
    return list(map(_event, trial.events))


def _event(event: Event) -> str:
    device = event.device or f"channel {event.channel}"
    return (
        f"{event.data:#x} to {device}, address {event.address}, at {event.timestamp_mu} mu"
        + ", dropped" * event.dropped
    )


def _differences(noun: str, theirs: Sequence[str], ours: Sequence[str], is_cut: bool) -> Iterator[str]:
    pairs = zip(theirs, ours) if is_cut else itertools.zip_longest(theirs, ours, fillvalue="nothing")
    return (
        f"{noun} {number}: ARTIQ {left}; xc {right}" for number, (left, right) in enumerate(pairs, 1) if left != right
    )


def _dataset_differences(theirs: dict[str, Any], ours: dict[str, Any]) -> Iterator[str]:
    for key in sorted(theirs.keys() | ours.keys()):
        try:
            numpy.testing.assert_equal(theirs[key], ours[key])
        except (AssertionError, KeyError, ValueError):
            yield f"{key}: ARTIQ {theirs.get(key, 'nothing')}; xc {ours.get(key, 'nothing')}"


def _show(subject: str, differences: Iterator[str], count: int) -> bool:
    found = list(differences)
    print(f"{subject}: {len(found)} differ" if found else f"{subject}: the same ({count})")
    for difference in found[:_MOST_SHOWN]:
        print(f"  {difference}")
    return not found


def _show_ending(subject: str, theirs: Trial, ours: Trial) -> bool:
    """An experiment that raises under both has not been compared to its end, so that is no success."""
    if theirs.ending == ours.ending in ("", TIME_IS_UP):
        print(f"{subject}: both {ours.ending or 'returned'}")
        return True
    print(f"{subject}:")
    for name, trial in (("ARTIQ", theirs), ("xc", ours)):
        print(f"  {name} {trial.ending or 'returned'}" + f": {trial.details}" * bool(trial.details))
    return False


if __name__ == "__main__":
    main()
