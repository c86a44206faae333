"""A strict stand-in for a Kasli and its firmware. It knows nothing of xc's compiler or of its images.

It is calibrated against ARTIQ's own compiler and tests. Change it only for a reason from ARTIQ's source.
"""

from xc.artiq.kasli.stand_in._server import StandIn

__all__ = ["StandIn"]
