"""The builtin types and their helpers."""

__lang__ = ("built_in", "written_in_c")
