"""The drivers: a package for each family of chips, which `interface.pyi` describes."""
