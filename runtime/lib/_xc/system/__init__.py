"""The console, the host's services and the calendar."""
