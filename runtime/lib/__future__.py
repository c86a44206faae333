"""The frontend reads `annotations`. The rest are always on."""

from _xc.intrinsics import form

absolute_import = form()
annotations = form()
division = form()
generator_stop = form()
generators = form()
nested_scopes = form()
print_function = form()
unicode_literals = form()
with_statement = form()
