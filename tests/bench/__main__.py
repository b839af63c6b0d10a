"""Prints the figures of docs/performance.md: `.venv/bin/python -m tests.bench`."""

from tests.bench import referee

for name, figure in referee.measure():
    print(f"| {name} | {figure} |")
