"""Markdown for the results, and progress beside it."""

import sys
import time
from collections.abc import Sequence


def table(title: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table under a heading."""
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)


def progress(text: str) -> None:
    """Say what is happening, outside the Markdown."""
    print(f"{time.strftime('%H:%M:%S')} {text}", file=sys.stderr, flush=True)


def ms(seconds: float) -> str:
    """Format as milliseconds."""
    return f"{seconds * 1000:,.{2 if abs(seconds) < 0.001 else 1}f} ms"


def kib(size: float) -> str:
    """Format as KiB."""
    return f"{size / 2**10:,.0f} KiB"


def mib(size: float) -> str:
    """Format as MiB."""
    return f"{size / 2**20:,.1f} MiB"


def secs(seconds: float) -> str:
    """Format as seconds."""
    return f"{seconds:,.1f} s"


def count(number: float) -> str:
    """Format a whole number."""
    return f"{number:,.0f}"
