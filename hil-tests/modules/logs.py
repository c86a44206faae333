"""`logging` and `warnings`."""

import logging
import sys
import time
import warnings

from lib_report import fails, show

logging.basicConfig(stream=sys.stdout, level="INFO")
logging.basicConfig(level=logging.DEBUG)
logging.debug("hidden")
logging.info("plain 100%")
logging.warning("%s is %d%% of %.1f", "this", 50, 2.25)
logging.error("%(a)s", {"a": [1]})
logging.critical([1, 2])

leaf = logging.getLogger("bus.spi.flash")
bus = logging.getLogger("bus")
show(leaf, leaf.parent, bus.parent, bus.getChild("spi"), leaf.parent.name, logging.getLogger(""), leaf.hasHandlers())
bus.setLevel(logging.DEBUG)
leaf.debug("level from %r", bus.name)
logging.addLevelName(15, "VERBOSE")
leaf.log(15, "named")
leaf.log(17, "unnamed")
show(logging.getLevelName("ERROR"), logging.getLevelName(40), logging.getLevelName("x"), leaf.isEnabledFor(5))
fails(lambda: bus.setLevel("LOUD"))


class Keeper(logging.Handler):
    def __init__(self):
        super().__init__(logging.INFO)
        self.lines = []

    def emit(self, record):
        self.lines.append((record.levelno, self.format(record)))


class Shouting(logging.Formatter):
    def format(self, record):
        return super().format(record).upper()


keeper = Keeper()
keeper.setFormatter(Shouting("%(name)-14s|%(levelno)03d|%(unit)s|%(message)s", defaults={"unit": "-"}))
keeper.addFilter(lambda record: "secret" not in record.getMessage())
keeper.addFilter(logging.Filter("bus.spi"))
bus.addHandler(keeper)
bus.propagate = False
leaf.debug("too low")
leaf.info("a secret")
bus.info("another branch")
leaf.info("kept", extra={"unit": "mV"})
logging.LoggerAdapter(leaf, {"unit": "mA"}).warning("adapted %d", 1)
logging.disable(logging.ERROR)
leaf.error("disabled")
logging.disable(logging.NOTSET)


def number(record):
    record.serial = len(keeper.lines), getattr(record, "unit", None)
    return True


keeper.addFilter(number)
keeper.setFormatter(logging.Formatter("{levelname:>8} {serial} {message}", style="{"))
leaf.info("numbered", extra={"unit": "K"})
leaf.error("failed", exc_info=OSError("no reply"))
show(keeper, keeper.lines)
try:
    {}["key"]
except KeyError:
    leaf.exception("caught")
lines = keeper.lines[-1][1].splitlines()
show(lines[:2], lines[-1])
stamped = logging.Formatter("$asctime $module:$lineno $message", "%Y", "$")
record = logging.LogRecord("made", logging.INFO, "lib/port.py", 7, "by %s", ("hand",), None)
show(stamped.format(record)[4:], abs(record.created - time.time()) < 600, record)
record.created, record.msecs = 86400.25, 250.0
stamped.converter = time.gmtime
show(stamped.formatTime(record))
fails(lambda: logging.Formatter("no fields"))
fails(lambda: leaf.error("clash", extra={"name": "x"}))


class Drift(UserWarning): ...


with warnings.catch_warnings(record=True) as caught:
    for _ in range(2):
        warnings.warn("once")
    warnings.warn("hidden", PendingDeprecationWarning)
    warnings.simplefilter("always")
    warnings.filterwarnings("ignore", "old .*i")
    warnings.warn("Old API", FutureWarning)
    warnings.simplefilter("ignore", RuntimeWarning)
    for _ in range(2):
        warnings.warn(Drift("twice"), stacklevel=2)
        warnings.warn("never", RuntimeWarning)
show([(each.category.__name__, str(each.message)) for each in caught])
with warnings.catch_warnings(action="error", category=Drift):
    fails(lambda: warnings.warn("raised", Drift))
warnings.simplefilter("ignore")
fails(lambda: warnings.warn("restored", Drift))
