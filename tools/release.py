"""The checks behind `scripts/release --check`."""

import argparse
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from packaging.requirements import Requirement

from .demo.check import check_new_item_arrives
from .demo.home import furnish
from .harness import FeedServer, HomeAssistant
from .paths import INTEGRATION

REQUIREMENTS = json.loads((INTEGRATION / "manifest.json").read_text())["requirements"]
CARD_ADDRESS = re.compile(r"""["'](/feedwatch[^"']*\.js[^"']*)["']""")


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
    """List our requirements, or check installations."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["requirements", "check"])
    parser.add_argument("folders", nargs="*", type=Path)
    arguments = parser.parse_args()
    if arguments.task == "requirements":
        print("\n".join(REQUIREMENTS))
    # Each spends most of its time waiting for a scheduled poll.
    with ThreadPoolExecutor() as pool:
        list(pool.map(check, arguments.folders))


if __name__ == "__main__":
    main()
