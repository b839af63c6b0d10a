"""Prints the figures of docs/performance.md: `.venv/bin/python -m tests.bench [PART...]`."""

import subprocess
import sys
from importlib import import_module

PARTS = ["pages", "pad", "away", "start", "live", "imports", "crowding", "photos"]
PARTS += ["evening", "pictures", "referee", "bulk", "filters"]

if __name__ == "__main__":
    parts = sys.argv[1:] or PARTS
    if len(parts) == 1:
        for name, figure in import_module(f"tests.bench.{parts[0]}").measure():
            print(f"| {name} | {figure} |", flush=True)
    else:  # Each in a process of its own, so that none inherits another's memory or settings.
        for part in parts:
            subprocess.run([sys.executable, "-m", __package__, part], check=True)
