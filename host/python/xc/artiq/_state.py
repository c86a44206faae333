"""How a crate comes to be as an experiment finds it: from its startup kernel, or from the experiment before."""

import ast
import importlib
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xc._errors import Error
from xc.artiq._rtio import Rtio


def run_startup_kernel(path: Path, core: Any) -> None:
    """It has drivers of its own, since on a crate it is compiled apart from any experiment."""
    tools, worker, environment = map(
        importlib.import_module, ("artiq.tools", "artiq.master.worker_db", "artiq.language.environment")
    )
    experiment = tools.get_experiment(tools.file_import(str(path), prefix="xc_startup_"))
    database = core.dmgr.get_device_db()
    names = [name for name, entry in database.items() if isinstance(entry, Mapping) and entry.get("class") == "Core"]
    devices = worker.DeviceManager(core.dmgr.ddb, dict.fromkeys(["core", *names], core))
    try:
        experiment((devices, worker.DatasetManager(_NoDatasets()), environment.ProcessArgumentManager({}), {})).run()
    finally:
        devices.close_devices()


class _NoDatasets:
    def get(self, key: str) -> Any:
        raise KeyError(key)

    def update(self, change: object) -> None:
        pass


def save_state(path: Path, rtio: Rtio, parts: Mapping[str, Any]) -> None:
    """The outputs that are still waiting happen first."""
    rtio.finish()
    attributes = {
        name: {attribute: _plain(getattr(part, attribute)) for attribute in part.lasting}
        for name, part in parts.items()
        if part.lasting
    }
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        file.write(ascii({"counter": rtio.counter, "parts": attributes}))
    os.replace(file.name, path)


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, dict) else value


def load_state(path: Path, rtio: Rtio, parts: Mapping[str, Any]) -> None:
    try:
        state = ast.literal_eval(path.read_text())
        counter, saved = int(state["counter"]), {name: dict(values) for name, values in state["parts"].items()}
    except (SyntaxError, ValueError, TypeError, KeyError, AttributeError):
        raise Error(f"{path} is not the state of a crate: delete it to start afresh") from None
    rtio.counter = max(rtio.counter, counter)
    for name, part in parts.items():
        for attribute in saved.get(name, {}).keys() & part.lasting:
            current = getattr(part, attribute)
            if isinstance(current, dict):
                current.clear()
                current.update(saved[name][attribute])
            else:
                setattr(part, attribute, saved[name][attribute])
