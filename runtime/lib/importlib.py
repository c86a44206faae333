"""Imports by name. The modules that a name may mean are found at compile time."""

from _xc.intrinsics import form

import_module = form()
