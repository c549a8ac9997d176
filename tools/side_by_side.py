"""Runs the parts of a tool at the same time, since most of their time is waiting."""

import subprocess
import sys
from collections.abc import Iterable


def run_side_by_side(module: str, parts: Iterable[str], options: Iterable[str]) -> list[str]:
    """Run `module` with `--only` for each part. Return the parts that fail."""
    command = [sys.executable, "-P", "-m", module, *options]
    runs = {part: subprocess.Popen([*command, "--only", part]) for part in parts}
    try:
        return [part for part, run in runs.items() if run.wait()]
    finally:
        for run in runs.values():
            run.terminate()
            run.wait()
