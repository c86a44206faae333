"""How a file is opened. `opening` in runtime/src/protocol.rs has the same."""

READ = 1
WRITE = 2
CREATE = 4
TRUNCATE = 8
APPEND = 16
EXCLUSIVE = 32

# The handles below this are the standard streams.
FIRST_FILE = 3
