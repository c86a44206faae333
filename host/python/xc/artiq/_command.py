"""What the commands that run an experiment with no equipment have in common."""

import argparse
import ast
import contextlib
import importlib
import importlib.util
import logging
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from xc._errors import Error
from xc.artiq._installed import artiq_version
from xc.artiq._rehearsal import Datasets, Devices, Scheduler
from xc.artiq._stand_ins import DeviceStandIn, ModuleStandIns, Recorder


def new_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(command, description=description)
    add = parser.add_argument
    add("file", type=Path, help="the experiment's file")
    add("arguments", nargs="*", metavar="NAME=VALUE", help="its arguments, as for artiq_run")
    add("-c", "--class-name", help="which of the file's experiments to run")
    add("--device-db", type=Path, default=Path("device_db.py"), help="default: %(default)s")
    add("--dataset-db", type=Path, help="read, and never written; default: dataset_db.mdb or dataset_db.pyon")
    add("--duration", type=float, metavar="SECONDS", help="stop when this much of the crate's time has passed")
    add("-v", "--verbose", action="store_true", help="show the log's information too")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("--core", type=_setting, metavar="NAME=VALUE", help="an argument of the core", **repeated)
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


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    options = parser.parse_intermixed_args()
    if importlib.util.find_spec("artiq") is None:
        sys.exit("error: a rehearsal needs ARTIQ, which this Python cannot import")
    for path in (options.file, options.device_db):
        if not path.is_file():
            sys.exit(f"error: there is no file {path}")
    logging.basicConfig(level=logging.INFO if options.verbose else logging.WARNING)
    return options


def complain(error: Error) -> None:
    sys.exit("\n".join([f"error: {error}", *getattr(error, "__notes__", ())]))


@contextlib.contextmanager
def experiment_of(
    options: argparse.Namespace, database: Devices, recorder: Recorder
) -> Iterator[tuple[Callable[[], None], Any, Any]]:
    """Gives a function that runs it, and ARTIQ's managers of its devices and its datasets."""
    tools, worker = map(importlib.import_module, ("artiq.tools", "artiq.master.worker_db"))
    modules = [name for name in options.stand_in if name not in database.get_device_db()]
    sys.meta_path.insert(0, ModuleStandIns(modules, recorder))
    arguments = tools.parse_arguments(options.arguments)
    expid = {"file": str(options.file), "class_name": options.class_name, "arguments": arguments, "log_level": 30}
    services = {"scheduler": Scheduler(expid, recorder), "ccb": DeviceStandIn("ccb", recorder)}
    devices = worker.DeviceManager(database, {**database.stand_ins(options.stand_in, recorder), **services})
    datasets = worker.DatasetManager(Datasets(options.dataset_db or _usual_dataset_file()))
    argument_manager = importlib.import_module("artiq.language.environment").ProcessArgumentManager(arguments)

    def run() -> None:
        cls = tools.get_experiment(tools.file_import(str(options.file), prefix="artiq_run_"), options.class_name)
        try:
            experiment = cls((devices, datasets, argument_manager, {}))
            getattr(argument_manager, "check_unprocessed_arguments", lambda: None)()
            experiment.prepare()
            experiment.run()
            getattr(devices, "notify_run_end", lambda: None)()
            experiment.analyze()
        except importlib.import_module("artiq.language").TerminationRequested:
            print("stopped at the experiment's request", file=sys.stderr)

    try:
        yield run, devices, datasets
    finally:
        devices.close_devices()


def _usual_dataset_file() -> Path | None:
    names = ["dataset_db.mdb", "dataset_db.pyon"] if artiq_version() >= 8 else ["dataset_db.pyon"]
    return next(filter(Path.is_file, map(Path, names)), None)
