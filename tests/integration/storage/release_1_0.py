"""Stores feeds with release 1.0. It runs as a test inside a copy of that release.

By hand: python -m tests.integration.storage.release_1_0 OUTPUT_FOLDER FEED_FILE ...
"""

import os
import shutil
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "b2f5fae"
ROOT = Path(__file__).parents[3]


def serve(internet, monkeypatch, paths):
    """A site for each file, at an address that is the same in every run."""
    from tests.loopback import LoopbackResolver

    resolve = LoopbackResolver.resolve
    monkeypatch.setattr(
        LoopbackResolver,
        "resolve",
        lambda self, host, *_, **__: resolve(self, host, internet.port),
    )
    sites = {path: internet.site(path.name) for path in paths}
    for path, site in sites.items():
        site.url = site.url.replace(f":{internet.port}", "")
        site.answer(200, path.read_bytes(), "application/xml")
    return sites


async def test_store(home, internet, monkeypatch):
    output, *paths = map(Path, os.environ["PATHS"].split(os.pathsep))
    for path, site in serve(internet, monkeypatch, paths).items():
        try:
            await home.add(site, name=path.name)
        except Exception as error:  # noqa: BLE001 - that release refuses some of them
            print(path.name, error)
    await home.restart()
    assert home.entry.subentries
    for pattern in ("core.config_entries", "feedwatch.schedule", "feedwatch.feed.*"):
        for path in (home.folder / ".storage").glob(pattern):
            shutil.copy(path, output)


def archive(commit=COMMIT):
    """A release's files. None in a checkout without that commit."""
    done = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    return done.stdout if done.returncode == 0 else None


def store(output, paths, commit=COMMIT, script=__file__):
    """Run a script's `test_store` within a release."""
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive(commit))) as files:
        files.extractall(folder, filter="data")
        tests = Path(folder, "tests", "integration")
        shutil.copy(__file__, tests)
        test = shutil.copy(script, tests / "test_store.py")
        shutil.copy(ROOT / "tests" / "newer_releases.py", Path(folder, "tests"))
        given = os.pathsep.join(str(Path(path).resolve()) for path in (output, *paths))
        subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-p", "tests.newer_releases", test],
            cwd=folder,
            env=os.environ | {"PATHS": given, "PYTHONPATH": folder},
            check=True,
        )


if __name__ == "__main__":
    store(sys.argv[1], sys.argv[2:])
