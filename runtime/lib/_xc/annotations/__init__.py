"""What the compiler does with a user's annotations."""
