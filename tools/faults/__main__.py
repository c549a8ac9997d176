"""Kill Home Assistant, fill its disk, damage its files and restore a backup of it.

Exits non-zero if a promise breaks.
"""

import argparse
import random
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from .. import releases
from ..report import progress
from ..side_by_side import run_side_by_side
from .backup import backups
from .disk import full_disk, full_disk_in_migration
from .files import damaged_files
from .kills import kills

PARTS = ("kills", "disk", "files", "backup")


def main() -> None:
    """Run the chosen parts."""
    parser = argparse.ArgumentParser("scripts/faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a few kills and damaged files")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--only", choices=PARTS)
    arguments = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = [f"--seed={arguments.seed}", *["--short"] * arguments.short]
    if arguments.only:
        _run(arguments.only, arguments.seed, short=arguments.short)
    elif failed := run_side_by_side("tools.faults", PARTS, options):
        sys.exit(f"These parts failed with seed {arguments.seed}: {', '.join(failed)}")


def _run(part: str, seed: int, *, short: bool) -> None:
    scratch, chance = Path(tempfile.mkdtemp(prefix="faults-")), random.Random(seed)
    progress(f"{part}, seed {seed}. After a failure, logs and journals stay in {scratch}")
    if part == "files":
        damaged_files(scratch / part, chance, every=not short)
    elif part == "backup":
        backups(scratch / part, chance, count=2 if short else 10)
    elif part == "kills":
        kills(scratch / part, chance, short=short)
    else:
        full_disk(scratch / part)
        full_disk_in_migration(scratch / "migration", releases.unpack("1.0", scratch))
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
