"""Python's data model: objects, attributes and operators."""
