"""The processes that compile and run an image, and the pipes to them. It knows nothing of values."""
