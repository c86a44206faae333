"""`python -m xc.artiq experiment.py` rehearses an experiment. See docs/artiq.md."""

import argparse
import importlib
import sys
from typing import Any

from xc._errors import Error
from xc.artiq._command import complain, experiment_of, new_parser, parse
from xc.artiq._rehearsal import Devices, as_emulated_core
from xc.artiq._rtio import NoAnswer
from xc.artiq._stand_ins import Recorder, refuse_network
from xc.artiq._syscalls import TimeIsUp


def main() -> None:
    parser = new_parser("python -m xc.artiq", "Runs an ARTIQ experiment on a model of the crate, with no equipment.")
    add = parser.add_argument
    add("-o", "--hdf5", help="write the results to this file, and do not print them")
    add("--calls", type=argparse.FileType("w"), default=sys.stderr, metavar="FILE", help="where to record calls")
    options = parse(parser)
    refuse_network()
    try:
        _rehearse(options, Recorder(options.calls, dict(options.answer)))
    except NoAnswer:
        # Its traceback has the kernel's line.
        raise
    except Error as error:
        complain(error)


def _rehearse(options: argparse.Namespace, recorder: Recorder) -> None:
    database = Devices(options.device_db, lambda entry: as_emulated_core(entry, dict(options.core)))
    with experiment_of(options, database, recorder) as (run, devices, datasets):
        if options.duration is not None:
            devices.get("core").stop_after(options.duration)
        try:
            run()
        except TimeIsUp:
            print(f"stopped after {options.duration} s of the crate's time", file=sys.stderr)
    _report(datasets, options.hdf5)


def _report(datasets: Any, hdf5: str | None) -> None:
    if hdf5:
        with importlib.import_module("h5py").File(hdf5, "w") as file:
            datasets.write_hdf5(file)
    else:
        for key in sorted(datasets.local):
            print(f"{key}: {datasets.local[key]}")


if __name__ == "__main__":
    main()
