"""Earlier versions of the integration, out of the repository's history."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from .paths import INTEGRATION, ROOT

COMMITS = {"1.0": "b2f5fae", "1.1": "6f16a95"}
"""The releases that users upgrade from."""

_FOLDER = INTEGRATION.relative_to(ROOT)


class MissingReleaseError(Exception):
    """A shallow clone lacks the releases."""


def unpack(version: str, folder: Path) -> Path:
    """Unpack a release or any commit into `folder`/custom_components, and return its path."""
    commit = COMMITS.get(version, version)
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", f"{commit}:{_FOLDER}"]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        raise MissingReleaseError(f"This clone lacks {commit}. Try `git fetch --unshallow`.")
    with ZipFile(BytesIO(archive.stdout)) as files:
        files.extractall(folder / _FOLDER)
    return folder / _FOLDER
