"""Compares generated ARTIQ kernels with what ARTIQ's own compiler makes of them."""
