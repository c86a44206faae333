"""Tests that make their own programs. docs/testing.md describes them."""
