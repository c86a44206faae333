"""Runs an experiment with a lab's own databases and none of its equipment."""

import copy
import importlib
import shutil
import tempfile
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from xc._errors import Error
from xc.artiq._installed import artiq_version
from xc.artiq._stand_ins import DeviceStandIn, Recorder

_CONTROLLERS = ("controller", "controller_aux_target")
_CORE_MODULES = ("artiq.coredevice.core", "xc.artiq", "xc.artiq.kasli")


class Devices:
    """A device database with each core replaced."""

    def __init__(self, path: Path, replace_core: Callable[[Mapping[str, Any]], Any]) -> None:
        entries = importlib.import_module("artiq.tools").file_import(str(path)).device_db
        self._entries: dict[str, Any] = {
            name: replace_core(entry) if _is_core(name, entry) else entry for name, entry in entries.items()
        }

    def get_device_db(self) -> dict[str, Any]:
        return self._entries

    def get(self, name: str, resolve_alias: bool = False) -> Any:
        return self._entries[self._resolve(name) if resolve_alias else name]

    def _resolve(self, name: str) -> str:
        for _ in self._entries:
            name = self._entries[name] if isinstance(self._entries.get(name), str) else name
        return name

    def stand_ins(self, also: Collection[str], recorder: Recorder) -> dict[str, DeviceStandIn]:
        """For each controller and each device in `also`, under its name and its aliases."""
        names = {self._resolve(name) for name in also if name in self._entries}
        names.update(name for name, entry in self._entries.items() if _field(entry, "type") in _CONTROLLERS)
        made = {name: DeviceStandIn(name, recorder) for name in names}
        return {name: made[self._resolve(name)] for name in self._entries if self._resolve(name) in made}


def _field(entry: Any, name: str) -> Any:
    return entry.get(name) if isinstance(entry, Mapping) else None


def _is_core(name: str, entry: Any) -> bool:
    is_named_so = name == "core" and _field(entry, "type") == "local"
    return is_named_so or (_field(entry, "module") in _CORE_MODULES and _field(entry, "class") == "Core")


def as_emulated_core(entry: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    arguments = dict(entry.get("arguments", {}))
    if entry.get("module") != "xc.artiq":
        kept = ("host", "ref_period", "ref_multiplier", "target")
        arguments = {name: arguments[name] for name in kept if name in arguments}
    return {**entry, "module": "xc.artiq", "class": "Core", "arguments": {**arguments, **options}}


class Datasets:
    """The lab's datasets, in memory. Its file is never written."""

    def __init__(self, path: Path | None) -> None:
        # As ARTIQ keeps them: whether it persists, the value, and since ARTIQ 8 its metadata.
        self._entries: dict[str, tuple[Any, ...]] = {}
        if path and not path.is_file():
            raise Error(f"there is no dataset database {path}")
        if path and path.suffix == ".pyon":
            values = _decode_pyon(path.read_text())
            self._entries = {key: (True, value) for key, value in values.items()}
        elif path:
            with tempfile.TemporaryDirectory(prefix="xc-") as folder:
                database = importlib.import_module("artiq.master.databases").DatasetDB(shutil.copy(path, folder))
                self._entries = dict(database.data.raw_view)
                database.close_db()

    def get(self, key: str) -> Any:
        return self._entries[key][1]

    def get_metadata(self, key: str) -> Any:
        return (*self._entries[key], {})[2]

    def update(self, change: Mapping[str, Any]) -> None:
        # The experiment keeps its own value, and makes the same change to that.
        importlib.import_module("sipyco.sync_struct").process_mod(self._entries, copy.deepcopy(change))


def _decode_pyon(text: str) -> Any:
    # ARTIQ 9 has a newer format, and a reader that takes both.
    if artiq_version() >= 9:
        return importlib.import_module("artiq.compat").pyon_decode(text)
    return importlib.import_module("sipyco.pyon").decode(text)


class Scheduler:
    """Nothing else is ever waiting, and what is submitted is recorded and not run."""

    def __init__(self, expid: Mapping[str, Any], recorder: Recorder) -> None:
        self.rid, self.pipeline_name, self.priority, self.expid = 0, "main", 0, expid
        self._recorder, self._last_rid, self._is_asked_to_end = recorder, 0, False

    def submit(self, *arguments: Any, **keywords: Any) -> int:
        self._last_rid += 1
        self._recorder.record("scheduler.submit", arguments, keywords)
        return self._last_rid

    def delete(self, rid: int) -> None:
        self._recorder.record("scheduler.delete", [rid], {})

    def request_termination(self, rid: int) -> None:
        self._recorder.record("scheduler.request_termination", [rid], {})
        self._is_asked_to_end |= bool(rid == self.rid)

    def get_status(self) -> dict[int, Any]:
        status = {"pipeline": self.pipeline_name, "expid": self.expid, "priority": self.priority, "status": "running"}
        return {self.rid: {**status, "due_date": None, "flush": False, "repo_msg": None}}

    def check_pause(self, rid: int | None = None) -> bool:
        return self._is_asked_to_end

    def check_termination(self, rid: int | None = None) -> bool:
        return self._is_asked_to_end

    def pause(self) -> None:
        if self._is_asked_to_end:
            raise importlib.import_module("artiq.language.core").TerminationRequested
