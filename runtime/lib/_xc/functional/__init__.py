"""What `functools` makes."""
