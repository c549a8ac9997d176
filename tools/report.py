"""Markdown for the results, and progress beside it."""

import sys
import time
from collections.abc import Callable, Sequence

STALL_LIMIT = 0.1


def table(title: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print a table under a heading."""
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)


def progress(text: str) -> None:
    """Say what is happening, outside the Markdown."""
    print(f"{time.strftime('%H:%M:%S')} {text}", file=sys.stderr, flush=True)


def verdict(target: str, met: bool) -> str:
    """Return a target with whether it was met."""
    return f"{target}: {'met' if met else '**missed**'}"


def ms(seconds: float) -> str:
    """Format as milliseconds."""
    return f"{seconds * 1000:,.{2 if abs(seconds) < 0.001 else 1}f} ms"


def kib(size: float) -> str:
    """Format as KiB."""
    return f"{size / 2**10:,.0f} KiB"


def mib(size: float) -> str:
    """Format as MiB."""
    return f"{size / 2**20:,.1f} MiB"


def under(figure: float, limit: float, show: Callable[[float], str]) -> str:
    """Return the verdict on a figure that must stay under a limit."""
    return verdict(f"under {show(limit)}", figure < limit)


def at_most(ratio: float, limit: float) -> str:
    """Return the verdict on a ratio."""
    return verdict(f"at most {limit:.2f}", ratio <= limit)


def stall(seconds: float) -> str:
    """Format a stall of the event loop, with its verdict."""
    return f"{ms(seconds)} ({verdict('under 100 ms', seconds < STALL_LIMIT)})"
