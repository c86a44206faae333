"""Turns values into bytes and back, and keeps the two sides' objects in step. It knows shapes, and no survey."""
