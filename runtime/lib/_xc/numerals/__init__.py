"""Numbers as digits, and back."""
