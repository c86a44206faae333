"""What `open`, `io` and `os` share."""
