"""`python -m xc.artiq experiment.py` rehearses an experiment. See docs/artiq.md."""

import argparse
import ast
import contextlib
import importlib
import importlib.util
import logging
import sys
from pathlib import Path
from typing import Any

from xc._errors import Error
from xc.artiq._installed import artiq_version
from xc.artiq._rehearsal import Datasets, Devices, Scheduler
from xc.artiq._rtio import NoAnswer
from xc.artiq._stand_ins import DeviceStandIn, ModuleStandIns, Recorder, refuse_network
from xc.artiq._syscalls import TimeIsUp


def main() -> None:
    options = _parser().parse_intermixed_args()
    if importlib.util.find_spec("artiq") is None:
        sys.exit("error: a rehearsal needs ARTIQ, which this Python cannot import")
    for path in (options.file, options.device_db):
        if not path.is_file():
            sys.exit(f"error: there is no file {path}")
    logging.basicConfig(level=logging.INFO if options.verbose else logging.WARNING)
    refuse_network()
    try:
        _rehearse(options, Recorder(options.calls, dict(options.answer)))
    except NoAnswer:
        # Its traceback has the kernel's line.
        raise
    except Error as error:
        sys.exit("\n".join([f"error: {error}", *getattr(error, "__notes__", ())]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m xc.artiq", description="Runs an ARTIQ experiment on a model of the crate, with no equipment."
    )
    add = parser.add_argument
    add("file", type=Path, help="the experiment's file")
    add("arguments", nargs="*", metavar="NAME=VALUE", help="its arguments, as for artiq_run")
    add("-c", "--class-name", help="which of the file's experiments to run")
    add("--device-db", type=Path, default=Path("device_db.py"), help="default: %(default)s")
    add("--dataset-db", type=Path, help="read, and never written; default: dataset_db.mdb or dataset_db.pyon")
    add("-o", "--hdf5", help="write the results to this file, and do not print them")
    add("--calls", type=argparse.FileType("w"), default=sys.stderr, metavar="FILE", help="where to record calls")
    add("--duration", type=float, metavar="SECONDS", help="stop when this much of the crate's time has passed")
    add("-v", "--verbose", action="store_true", help="show the log's information too")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("--core", type=_setting, metavar="NAME=VALUE", help="an argument of the core, such as trace=a.vcd", **repeated)
    add("--answer", type=_setting, metavar="DEVICE.METHOD=VALUE", help="what a stand-in's method gives", **repeated)
    add("--stand-in", metavar="NAME", help="also replace this local device, or else this module", **repeated)
    return parser


def _setting(text: str) -> tuple[str, Any]:
    name, separator, value = text.partition("=")
    if not separator:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=VALUE")
    try:
        return name, ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return name, value


def _rehearse(options: argparse.Namespace, recorder: Recorder) -> None:
    tools, worker, language = map(importlib.import_module, ("artiq.tools", "artiq.master.worker_db", "artiq.language"))
    database = Devices(options.device_db, dict(options.core))
    modules = [name for name in options.stand_in if name not in database.get_device_db()]
    sys.meta_path.insert(0, ModuleStandIns(modules, recorder))
    arguments = tools.parse_arguments(options.arguments)
    expid = {"file": str(options.file), "class_name": options.class_name, "arguments": arguments, "log_level": 30}
    services = {"scheduler": Scheduler(expid, recorder), "ccb": DeviceStandIn("ccb", recorder)}
    devices = worker.DeviceManager(database, {**database.stand_ins(options.stand_in, recorder), **services})
    datasets = worker.DatasetManager(Datasets(options.dataset_db or _usual_dataset_file()))
    argument_manager = importlib.import_module("artiq.language.environment").ProcessArgumentManager(arguments)
    with contextlib.ExitStack() as stack:
        stack.callback(devices.close_devices)
        if options.duration is not None:
            devices.get("core").stop_after(options.duration)
        cls = tools.get_experiment(tools.file_import(str(options.file), prefix="artiq_run_"), options.class_name)
        try:
            experiment = cls((devices, datasets, argument_manager, {}))
            getattr(argument_manager, "check_unprocessed_arguments", lambda: None)()
            experiment.prepare()
            experiment.run()
            getattr(devices, "notify_run_end", lambda: None)()
            experiment.analyze()
        except TimeIsUp:
            print(f"stopped after {options.duration} s of the crate's time", file=sys.stderr)
        except language.TerminationRequested:
            print("stopped at the experiment's request", file=sys.stderr)
    _report(datasets, options.hdf5)


def _usual_dataset_file() -> Path | None:
    names = ["dataset_db.mdb", "dataset_db.pyon"] if artiq_version() >= 8 else ["dataset_db.pyon"]
    return next(filter(Path.is_file, map(Path, names)), None)


def _report(datasets: Any, hdf5: str | None) -> None:
    if hdf5:
        with importlib.import_module("h5py").File(hdf5, "w") as file:
            datasets.write_hdf5(file)
    else:
        for key in sorted(datasets.local):
            print(f"{key}: {datasets.local[key]}")


if __name__ == "__main__":
    main()
