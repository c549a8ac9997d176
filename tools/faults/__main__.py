"""Kill Home Assistant, fill its disk and damage its files. Exits non-zero if a promise breaks."""

import argparse
import random
import shutil
import signal
import tempfile
from pathlib import Path

from ..report import progress
from .disk import full_disk
from .files import damaged_files
from .kills import MOMENTS, kills

FULL_KILLS = 100
PARTS = ("kills", "disk", "files")


def main() -> None:
    """Run the chosen parts."""
    parser = argparse.ArgumentParser("scripts/faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a few kills and damaged files")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()
    parts = [arguments.only] if arguments.only else PARTS

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    scratch = Path(tempfile.mkdtemp(prefix="faults-"))
    progress(f"Seed {arguments.seed}. After a failure, logs and journals stay in {scratch}")
    if "kills" in parts:
        count = len(MOMENTS) if arguments.short else FULL_KILLS
        kills(scratch / "kills", random.Random(arguments.seed), count)
    if "disk" in parts:
        full_disk(scratch / "disk")
    if "files" in parts:
        damaged_files(scratch / "files", random.Random(arguments.seed), every=not arguments.short)
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
