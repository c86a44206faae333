"""Comma-separated values."""

from csv._dialects import (
    QUOTE_ALL,
    QUOTE_MINIMAL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    Dialect,
    Error,
    excel,
    excel_tab,
    get_dialect,
    list_dialects,
    register_dialect,
    unix_dialect,
    unregister_dialect,
)
from csv._reading import DictReader, field_size_limit, reader
from csv._writing import DictWriter, writer
