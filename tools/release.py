"""The checks behind `scripts/release --check`."""

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from . import releases
from .demo.check import check_new_item_arrives
from .demo.home import furnish
from .faults.scene import scene
from .faults.upgrade import Past
from .harness import FeedServer, HomeAssistant
from .paths import INTEGRATION

REQUIREMENTS = json.loads((INTEGRATION / "manifest.json").read_text())["requirements"]
CARD_ADDRESS = re.compile(r"""["'](/feedwatch[^"']*\.js[^"']*)["']""")

# What Home Assistant OS and its container run on.
PLATFORMS = ("aarch64-unknown-linux-musl", "x86_64-unknown-linux-musl")
# Plain Python with no wheel. The built-in feedreader needs it too.
FROM_SOURCE = "sgmllib3k"


def check_requirements(package: Path) -> None:
    """Check our ranges against the `homeassistant` package in this folder, and look for wheels."""
    pins = pins_of(package, REQUIREMENTS)
    if refused := not_admitted(pins, REQUIREMENTS):
        raise AssertionError(f"Our requirements do not admit {refused}, which {package} pins")
    (release,) = package.parent.glob("homeassistant-*.dist-info")
    for platform in PLATFORMS:
        chosen = _resolve([*REQUIREMENTS, *pins], package / "package_constraints.txt", platform)
        print(f"{release.stem} pins {', '.join(pins)}. For {platform}: {', '.join(chosen)}.")


def pins_of(package: Path, ours: Iterable[str]) -> list[str]:
    """What Home Assistant and its own integrations ask for, of the packages that we ask for."""
    lines = (package / "package_constraints.txt").read_text().splitlines()
    theirs = {text for line in lines if (text := line.partition("#")[0].strip())}
    for manifest in package.glob("components/*/manifest.json"):
        theirs.update(json.loads(manifest.read_text()).get("requirements", ()))
    names = set(map(_name, ours))
    return sorted(text for text in theirs if _name(text) in names)


def not_admitted(pins: Iterable[str], ours: Iterable[str]) -> list[str]:
    """The exact pins that lie outside our ranges."""
    ranges = {_name(text): Requirement(text).specifier for text in ours}
    return [
        pin
        for pin in pins
        for part in Requirement(pin).specifier
        if part.operator == "==" and part.version not in ranges[_name(pin)]
    ]


def _name(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


def _resolve(requirements: list[str], constraints: Path, platform: str) -> list[str]:
    """Return what would be installed where there is no compiler. Raises if a wheel is missing."""
    command = [
        *("uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate"),
        *("--python-platform", platform, "--python", sys.executable),
        *("--only-binary", ":all:", "--no-binary", FROM_SOURCE, "--constraint", str(constraints)),
    ]
    return subprocess.check_output(command, input="\n".join(requirements), text=True).split()


def check_upgrade(folder: Path) -> None:
    """Upgrade the release that `folder` is named for to `folder`/feedwatch. Look for losses."""
    python, installed = (
        folder / "venv" / "bin" / "python",
        releases.unpack(folder.name, folder / "old"),
    )
    with scene(folder, 3, installed, python) as stage:
        past, lacking = Past(stage, folder.name), _lacking(python)
        shutil.rmtree(installed)
        shutil.copytree(folder / "feedwatch", installed)
        for feed in stage.feeds:
            stage.publish(feed)
        stage.home.start()
        if still := _lacking(python):
            raise AssertionError(f"Home Assistant did not install {still}")
        past.require_nothing_lost_or_repeated()
        stage.home.restart()
        stage.drain()
        stage.require_items_once()
    print(
        f"upgrade from {folder.name}: Home Assistant installed {', '.join(lacking)}. "
        f"Marks, a pause and a delivery were kept, and {len(stage.items)} items came once, "
        f"of which {past.waiting} had waited in an inbox and {past.backlog} in backlogs."
    )


def check(folder: Path) -> None:
    """Run the Home Assistant in `folder`/venv, with `folder`/feedwatch if that was unpacked."""
    python = folder / "venv" / "bin" / "python"
    lacking = _lacking(python)
    if not lacking:
        raise AssertionError("Our requirements were there beforehand, so this would prove nothing")
    unpacked = tuple(folder.glob("feedwatch"))
    with (
        FeedServer() as server,
        HomeAssistant(
            folder / "config", components=unpacked, python=python, skip_pip=False
        ) as home,
    ):
        furnish(home)
        if still := _lacking(python):
            raise AssertionError(f"Home Assistant did not install {still}")
        check_new_item_arrives(home, server)
        modules = _check_card(home.url)
    print(
        f"{folder.name}: Home Assistant installed {', '.join(lacking)}, announced an item, "
        f"and served the card's {modules} modules."
    )


def _lacking(python: Path) -> list[str]:
    command = ["uv", "pip", "list", "--quiet", "--format", "json", "--python", str(python)]
    present = {package["name"] for package in json.loads(subprocess.check_output(command))}
    return sorted({Requirement(text).name for text in REQUIREMENTS} - present)


def _check_card(url: str) -> int:
    """Fetch the card as a browser finds it, with every module beside it. Return how many."""
    with httpx.Client(base_url=url, trust_env=False) as browser:
        found = CARD_ADDRESS.search(browser.get("/").text)
        if not found:
            raise AssertionError("The frontend's page does not load the card")
        card = browser.get(found[1]).raise_for_status()
        source = INTEGRATION / "www"
        modules = [path.relative_to(source).as_posix() for path in source.rglob("*.js")]
        for module in modules:
            browser.get(card.url.join(module)).raise_for_status()
    return len(modules)


def main() -> None:
    """List our requirements, check them against Home Assistant's, or check installations."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["requirements", "pins", "check"])
    parser.add_argument("folders", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.task == "requirements":
        print("\n".join(REQUIREMENTS))
    elif arguments.task == "pins":
        for folder in arguments.folders:
            check_requirements(folder)
    else:
        # Each spends most of its time waiting for polls.
        with ThreadPoolExecutor() as pool:
            runs = [
                pool.submit(check_upgrade if folder.name in releases.COMMITS else check, folder)
                for folder in arguments.folders
            ]
        for run in runs:
            run.result()


if __name__ == "__main__":
    main()
