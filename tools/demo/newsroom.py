"""The demo's local feeds, with their articles and pictures."""

import itertools
import tomllib
from datetime import UTC, datetime, timedelta
from html import escape
from pathlib import Path

from ..harness import Document, Feed, FeedServer, Item
from .pictures import landscape

STORIES = tomllib.loads(Path(__file__).with_name("stories.toml").read_text())["story"]
MINUTES_AGO = (9000, 4400, 2900, 1500, 610, 305, 130, 48, 12)
KEPT_PER_FEED = 20


class Newsroom:
    """Starts with a week of news, and goes round its stories for as long as it is asked."""

    def __init__(self, server: FeedServer) -> None:
        self._server = server
        self._stories = enumerate(itertools.cycle(STORIES))
        self._feeds = {story["feed"]: Feed(story["feed"]) for story in STORIES}
        self.urls = [
            server.serve(f"/feed-{number}.xml", feed.document)
            for number, feed in enumerate(self._feeds.values())
        ]
        for minutes in MINUTES_AGO:
            self.publish(timedelta(minutes=minutes))

    def publish(self, ago: timedelta = timedelta()) -> Item:
        """Publish the next story."""
        number, story = next(self._stories)
        title, summary = story["title"], story["summary"]
        picture = Document(landscape(title, story["palette"]), "image/png")
        image = self._server.serve(f"/picture-{number % len(STORIES)}.png", picture)
        text = "".join(f"<p>{escape(part)}</p>" for part in (summary, *story["article"]))
        page = f"<!doctype html><h1>{escape(title)}</h1><article>{text}</article>"
        item = Item(
            title,
            escape(summary),
            link=self._server.serve(f"/story-{number}", Document(page.encode(), "text/html")),
            image=image,
            published=datetime.now(UTC) - ago,
        )
        feed = self._feeds[story["feed"]]
        feed.publish(item)
        del feed.items[KEPT_PER_FEED:]
        return item
