"""Whole processes timed side by side on loopback: `python -m benchmarks --help`."""
