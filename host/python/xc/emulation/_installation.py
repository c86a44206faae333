"""Finds the emulators, and says how to install them."""

import json
import os
import shutil
from pathlib import Path

from xc.emulation._errors import EmulatorError

# The agents correct some of these versions' models.
RENODE_VERSION, RP2040JS_VERSION = "1.16.1", "1.4.1"

_INSTALL_RENODE = (
    f"install it with `micromamba create -n renode -c conda-forge renode-cli={RENODE_VERSION}`, "
    "and put its `renode` on PATH or name it in XC_RENODE"
)
_INSTALL_RP2040JS = (
    f"install it with `npm install --global rp2040js@{RP2040JS_VERSION}`, or name the package's folder in XC_RP2040JS"
)


class Renode:
    def __init__(self) -> None:
        named = os.environ.get("XC_RENODE")
        found = shutil.which(named or "renode")
        if found is None:
            problem = f"XC_RENODE names {named}, which is not a program" if named else "Renode is not installed"
            raise EmulatorError(f"{problem}; {_INSTALL_RENODE}")
        self.program = Path(found).resolve()
        prefix = self.program.parents[1]
        # conda's launcher needs these, which only an activated environment has.
        is_condas = (prefix / "libexec" / "renode-cli").is_dir()
        self.variables = {"CONDA_PREFIX": str(prefix), "DOTNET_ROOT": str(prefix / "lib/dotnet")} if is_condas else {}
        roots = (prefix / "share/renode-cli", self.program.parent, Path("/opt/renode"))
        folders = [root / "platforms/cpus" for root in roots if (root / "platforms/cpus").is_dir()]
        if not folders:
            raise EmulatorError(f"Renode's folder `platforms` is not with {self.program}; {_INSTALL_RENODE}")
        self.platforms = folders[0]


class Rp2040js:
    def __init__(self) -> None:
        node = shutil.which("node")
        if node is None:
            raise EmulatorError(
                f"rp2040js needs Node.js 18 or later: `sudo apt install nodejs npm`; then {_INSTALL_RP2040JS}"
            )
        self.node = Path(node)
        named = os.environ.get("XC_RP2040JS")
        found = [it for it in ([Path(named)] if named else self._usual_folders()) if (it / "dist/cjs").is_dir()]
        if not found:
            problem = f"XC_RP2040JS names {named}, which is not rp2040js" if named else "rp2040js is not installed"
            raise EmulatorError(f"{problem}; {_INSTALL_RP2040JS}")
        self.folder = found[0].resolve()

    def _usual_folders(self) -> list[Path]:
        """Where `npm install` puts it, without `--global` and with it."""
        prefixes = [os.environ.get("npm_config_prefix"), self.node.resolve().parents[1], "/usr/local"]
        parents = [Path.cwd(), *Path.cwd().parents, *(Path(prefix) / "lib" for prefix in prefixes if prefix)]
        return [parent / "node_modules/rp2040js" for parent in parents]


def main() -> None:
    """Prints these two lines of `xc doctor`."""
    try:
        renode = str(Renode().program)
    except EmulatorError as error:
        renode = f"needed for nRF52 and STM32 boards: {error}"
    try:
        folder = Rp2040js().folder
        rp2040js = f"{json.loads((folder / 'package.json').read_bytes())['version']} in {folder}"
    except EmulatorError as error:
        rp2040js = f"needed for the Pico: {error}"
    print(f"{'renode':20} {renode}\n{'rp2040js':20} {rp2040js}")
