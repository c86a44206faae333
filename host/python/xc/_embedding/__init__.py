"""Finds what a kernel can reach, and describes it to the compiler. It knows nothing of messages or devices."""
