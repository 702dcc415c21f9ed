"""Ports for servers that cannot take port 0, or that start again on the one that they had."""

import socket
from contextlib import suppress

# Below the range that the system gives out by itself, and below that of tests/support/cluster.
# The even port before each is its lock. tests/web/ports.ts does the same.
LOCKS = range(16_000, 20_000, 2)
held = []


def reserve_port():
    """A port that is free, and that no other test takes until this process ends."""
    for lock in LOCKS:
        with suppress(OSError):
            held.append(socket.create_server(("127.0.0.1", lock)))
            socket.create_server(("127.0.0.1", lock + 1)).close()
            return lock + 1
    raise OSError("no ports are free")
