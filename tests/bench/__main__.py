"""Prints the figures of docs/performance.md: `.venv/bin/python -m tests.bench [PART...]`."""

import sys
from importlib import import_module

PARTS = ["referee", "photos", "live", "imports"]

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        for name, figure in import_module(f"tests.bench.{part}").measure():
            print(f"| {name} | {figure} |", flush=True)
