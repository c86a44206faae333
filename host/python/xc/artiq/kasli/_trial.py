"""One run of an experiment on a fresh stand-in, through one compiler. It takes over its process."""

import argparse
import contextlib
import importlib
import io
import logging
import random
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy

from xc._errors import Error
from xc.artiq._command import experiment_of
from xc.artiq._events import Event
from xc.artiq._rehearsal import Devices
from xc.artiq._stand_ins import Recorder, refuse_network
from xc.artiq._state import run_startup_kernel
from xc.artiq._syscalls import TimeIsUp

CORES = {"ARTIQ": "artiq.coredevice.core", "xc": "xc.artiq.kasli"}
_OF_THE_CORE = {"ref_period": 1e-9, "ref_multiplier": 8, "target": "rv32g"}
_OF_THE_CRATE = {"instruction_time": 8e-9, "sed_spread_enable": False, "startup_kernel": None}
_EQUIPMENT: dict[str, Any] = {"inputs": {}, "wires": {}, "models": {}}
TIME_IS_UP = "stopped at the time limit"


@dataclass
class Trial:
    events: list[Event]
    datasets: dict[str, Any]
    # What was printed, and the calls of stand-ins.
    lines: list[str]
    # How it ended, if not by returning, and more about that, which is not compared.
    ending: str
    details: str
    least_slack: int | None


def run_trial(options: argparse.Namespace, compiler: str, takes_time: bool) -> Trial:
    """If instructions take no time, then nothing that a kernel sees depends on the speed of its code."""
    # It needs packages that may be missing.
    from xc.artiq.kasli.stand_in import StandIn

    # Warnings would come twice.
    logging.disable(logging.NOTSET if takes_time else logging.ERROR)
    settings: dict[str, Any] = _OF_THE_CORE | _OF_THE_CRATE | _EQUIPMENT
    for name in dict(options.core).keys() - settings.keys():
        raise Error(f"a comparison has no --core {name}: it has {', '.join(settings)}")

    def on_stand_in(entry: Mapping[str, Any]) -> dict[str, Any]:
        given = entry.get("arguments", {}) | dict(options.core)
        settings.update({name: given[name] for name in given.keys() & settings.keys()})
        arguments = {"host": StandIn.host, **{name: settings[name] for name in _OF_THE_CORE}}
        return {"type": "local", "module": CORES[compiler], "class": "Core", "arguments": arguments}

    database = Devices(options.device_db, on_stand_in)
    if settings["target"] not in ("rv32g", "rv32ima"):
        raise Error(f"the core's target is {settings['target']!r}, and xc supports neither that nor any Kasli-SoC")
    stand_in = StandIn(
        database.get_device_db(),
        importlib.import_module("artiq").__version__,
        **{name: settings[name] for name in (*_OF_THE_CORE, "sed_spread_enable")},
        instruction_time=settings["instruction_time"] * takes_time,
    )
    stand_in.crate.equip(*(settings[name] for name in _EQUIPMENT))
    refuse_network(apart_from=(stand_in.host, stand_in.port))
    random.seed(0)
    numpy.random.seed(0)
    text, ending = io.StringIO(), ("", "")
    with stand_in, experiment_of(options, database, Recorder(text, dict(options.answer))) as (run, devices, datasets):
        for name, entry in database.get_device_db().items():
            if isinstance(entry, Mapping) and entry.get("module") == CORES[compiler]:
                devices.get(name).comm.port = stand_in.port
        try:
            if settings["startup_kernel"]:
                _start_up(Path(settings["startup_kernel"]), devices.get("core"))
            if options.duration is not None:
                stand_in.lasting.deadline_mu = stand_in.rtio.counter + options.duration / settings["ref_period"]
            with contextlib.redirect_stdout(text):
                run()
        except Exception as error:
            ending = _ending(stand_in.failures[0] if stand_in.failures else error)
    slack = stand_in.rtio.least_slack
    return Trial(stand_in.rtio.events, dict(datasets.local), text.getvalue().splitlines(), *ending, slack and slack[0])


def _start_up(path: Path, core: Any) -> None:
    """On a crate, ARTIQ's compiler has made it."""
    artiq_core = importlib.import_module(CORES["ARTIQ"]).Core
    core.run = artiq_core.run.__get__(core)
    run_startup_kernel(path, core)
    del core.run


def _ending(error: BaseException) -> tuple[str, str]:
    return (TIME_IS_UP, "") if isinstance(error, TimeIsUp) else (f"raised {type(error).__name__}", str(error))
