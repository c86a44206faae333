"""The builtin containers."""
