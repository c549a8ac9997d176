"""Kill Home Assistant, fill its disk, damage its files and restore a backup of it.

Exits non-zero if a promise breaks.
"""

import argparse
import random
import shutil
import signal
import tempfile
from pathlib import Path

from .. import last_release
from ..report import progress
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
    parts, short = [arguments.only] if arguments.only else PARTS, arguments.short

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    scratch = Path(tempfile.mkdtemp(prefix="faults-"))
    progress(f"Seed {arguments.seed}. After a failure, logs and journals stay in {scratch}")
    release = last_release.unpack(scratch / "release") if last_release.is_there() else None
    if "kills" in parts:
        kills(scratch / "kills", random.Random(arguments.seed), release, short=short)
    if "disk" in parts:
        full_disk(scratch / "disk")
        if release:
            full_disk_in_migration(scratch / "migration", release)
    if "files" in parts:
        damaged_files(scratch / "files", random.Random(arguments.seed), every=not short)
    if "backup" in parts:
        backups(scratch / "backup", random.Random(arguments.seed), count=2 if short else 10)
    if not release:
        print(f"\n{last_release.ABSENT}")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
