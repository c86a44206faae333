"""The drivers: one module for each family of chips, with the functions that the classes of `machine` call."""
