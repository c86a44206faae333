"""Annotations for PWM outputs."""

from typing import Any

PWMOut = Any
