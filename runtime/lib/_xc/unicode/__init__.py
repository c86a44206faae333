"""The classes and cases of characters. A table reaches flash only with the method that reads it."""
