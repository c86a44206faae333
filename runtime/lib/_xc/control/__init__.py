"""Calls, loops, exceptions and the other statements."""
