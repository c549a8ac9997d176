"""The release that users upgrade from, out of the repository's history."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

from .paths import INTEGRATION, ROOT

COMMIT = "b2f5fae"
ABSENT = (
    f"NOT CHECKED: the upgrade from the last release, because this clone lacks {COMMIT}. "
    "`git fetch --unshallow` gets it."
)
_TREE = f"{COMMIT}:{INTEGRATION.relative_to(ROOT)}"


def is_there() -> bool:
    """Whether this clone has it. A shallow one may not."""
    command = ["git", "-C", str(ROOT), "cat-file", "-e", _TREE]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def unpack(folder: Path) -> Path:
    """Build its zip in `folder` as `scripts/release` did, and return the unpacked integration."""
    folder.mkdir(parents=True, exist_ok=True)
    archive = folder / "feedwatch.zip"
    subprocess.run(["git", "-C", ROOT, "archive", "--output", archive, _TREE], check=True)
    with ZipFile(archive) as files:
        files.extractall(folder / INTEGRATION.name)
    return folder / INTEGRATION.name
