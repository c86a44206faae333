"""For the main module that `xc test` writes around a file of tests."""

from _xc.intrinsics import extern, i32


@extern("xc_start_argument")
def selected_test() -> i32: ...
