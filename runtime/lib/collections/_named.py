"""The frontend expands `namedtuple` where its arguments are literals, and only other calls get here."""

from typing import Any

from _xc.intrinsics import unsupported


def namedtuple(*arguments: Any, **keywords: Any) -> Any:
    unsupported("this `namedtuple` cannot be made at compile time", "assign it to a name, and give it literal fields")
