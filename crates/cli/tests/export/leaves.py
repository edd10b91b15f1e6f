"""Runs the export on standard input, printing each value of each reply in hex, on a line of its own."""
import sys


def leaves(*values):
    value = values[-1]
    if isinstance(value, list):
        for item in value:
            leaves(item)
    else:
        print((value if isinstance(value, bytes) else b"(nil)" if value is None else str(value).encode()).hex())


exec(compile(sys.stdin.buffer.read(), "export", "exec"), {"print": leaves})
