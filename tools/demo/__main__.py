"""Start a real Home Assistant with Feedwatch on 127.0.0.1. Each run starts afresh."""

import argparse
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from homeassistant.const import RESTART_EXIT_CODE
from websockets import ConnectionClosed

from ..harness import CommandError, FeedServer, HomeAssistant
from ..paths import ROOT
from .check import EVERY_MINUTE, check_new_item_arrives
from .extras import add_extras
from .home import DASHBOARD_PATH, furnish
from .newsroom import Newsroom
from .notifications import Notifications
from .screenshots import take_screenshots
from .town_hall import TownHall

PUBLISH_EVERY = 40
EVERY_QUARTER_HOUR = 96


def main() -> None:
    """Run the demo or its check."""
    parser = argparse.ArgumentParser("scripts/demo", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("urls", nargs="*", metavar="URL", help="feeds instead of the local ones")
    choice.add_argument("--check", action="store_true", help="exit 0 once a new item has arrived")
    choice.add_argument("--screenshots", action="store_true", help="retake docs/images")
    choice.add_argument("--prepare", action="store_true", help="only install")
    arguments = parser.parse_args()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    (ROOT / ".demo").mkdir(exist_ok=True)
    print("Starting Home Assistant...", flush=True)
    with (
        TemporaryDirectory(dir=ROOT / ".demo") as folder,
        FeedServer() as server,
        HomeAssistant(Path(folder)) as home,
    ):
        version = home.client.command("get_config")["version"]
        furnish(home)
        if arguments.check:
            check_new_item_arrives(home, server)
        elif arguments.screenshots:
            take_screenshots(home, server)
        else:
            with suppress(KeyboardInterrupt):
                _show(home, server, arguments.urls)
            print("\nStopping...")
    if arguments.check:
        print(f"A newly published item reached the automation in Home Assistant {version}.")


def _show(home: HomeAssistant, server: FeedServer, urls: list[str]) -> None:
    newsroom, town_hall, notifications = Newsroom(server), TownHall(server), Notifications()
    rate = EVERY_QUARTER_HOUR if urls else EVERY_MINUTE
    print(f"\nOpen      {home.url}/feedwatch")
    print(f"The card  {home.url}/{DASHBOARD_PATH}")
    print(f"Try       Feeds > Add a feed, with this page that has no feed: {town_hall.url}")
    print(f"Log in    {home.username} / {home.password}")
    print(f"Log file  {home.log}")
    print(f"Each feed is polled every {86400 // rate} s. Ctrl+C stops the demo.\n", flush=True)
    for url in urls or newsroom.urls:
        try:
            home.client.add_feed(url, fetches_per_day=rate)
        except CommandError as error:
            print(f"Could not add {url}: {error}", flush=True)
    if not urls:
        add_extras(home, server)
    published_at = time.monotonic()
    while True:
        try:
            notifications.print_new(home.client)
        except ConnectionClosed:
            if (code := home.process.wait()) != RESTART_EXIT_CODE:
                sys.exit(code)
            print("Restarting Home Assistant...", flush=True)
            home.start()
        if time.monotonic() - published_at > PUBLISH_EVERY:
            newsroom.publish()
            town_hall.publish()
            published_at = time.monotonic()
        time.sleep(0.5)


if __name__ == "__main__":
    main()
