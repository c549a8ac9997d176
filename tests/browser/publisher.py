"""Feeds with pictures and audio, served on loopback and added to Feedwatch."""

import wave
from datetime import UTC, datetime, timedelta
from io import BytesIO

from PIL import Image

from tools.harness import Document, Feed, Item

HOSTS = 4
SAMPLES_A_SECOND = 8000


def story(title, hours_ago=0, **more):
    """An item whose summary is "About TITLE."."""
    published = datetime.now(UTC) - timedelta(hours=hours_ago)
    return Item(title, **{"summary": f"About {title}.", "published": published} | more)


class Publisher:
    """Each feed gets a host of its own, so that none waits for another."""

    def __init__(self, home, server):
        self._home = home
        self._server = server
        self._feeds = {}

    def add(self, name, *items, **settings):
        """Add a feed, all of whose items start unread. Return its device id."""
        feed, number = Feed(name, list(items)), len(self._feeds)
        url = self._server.serve(f"/{number}.xml", feed.document, host=number)
        device_id = self._home.client.add_feed(url, **{"existing_items": "all"} | settings)
        self._feeds[device_id] = feed
        return device_id

    def publish(self, device_id, *items):
        """Publish new items or new versions of items, and have the feed polled."""
        feed = self._feeds[device_id]
        feed.items = list({item.guid: item for item in (*feed.items, *items)}.values())
        self._home.client.call("feedwatch.refresh", device_id=device_id)

    def withdraw(self, device_id, title):
        """Take an item out of a feed, and have the feed polled."""
        feed = self._feeds[device_id]
        feed.items = [item for item in feed.items if item.title != title]
        self.publish(device_id)

    def article(self):
        return self._server.serve("/article", Document(b"<h1>The article</h1>", "text/html"))

    def picture(self, width=160):
        png = BytesIO()
        Image.new("RGB", (width, 120), "teal").save(png, "PNG")
        return self._server.serve(f"/picture-{width}.png", Document(png.getvalue(), "image/png"))

    def audio(self):
        """Ten minutes of silence, which outlast any test."""
        sound = BytesIO()
        with wave.open(sound, "wb") as writer:
            writer.setparams((1, 1, SAMPLES_A_SECOND, 0, "NONE", ""))
            writer.writeframes(b"\x80" * SAMPLES_A_SECOND * 600)
        # A browser seeks only in what a server offers in parts.
        document = Document(sound.getvalue(), "audio/wav", headers={"Accept-Ranges": "bytes"})
        self._server.serve("/episode.wav?v=2", document)
        return self._server.serve("/episode.wav", document)
