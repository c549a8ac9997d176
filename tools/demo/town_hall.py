"""The demo's web page that has no feed."""

import itertools
from datetime import UTC, datetime, timedelta
from html import escape

from ..harness import Document, FeedServer

NOTICES = {
    "Library opens on Sundays until March": "The reading room is open from ten to four.",
    "Mill Lane is closed for resurfacing": "Buses stop at the church instead.",
    "Allotments: the waiting list is open": "Twelve plots behind the station are free.",
    "Bins are collected a day later next week": "Please put them out by seven.",
    "Water is off in Quay Street on Friday": "A main is being replaced from nine to noon.",
    "Swimming pool reopens after repairs": "The first hour is free for everyone.",
    "Council meets on the new cycle path": "The public may ask questions from six.",
}
DAYS_AGO = (12, 8, 5, 2)
SHOWN = 5
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Town hall notices</title></head><body>
<nav><a href="/">Home</a> <a href="/council">Council</a> <a href="/contact">Contact</a></nav>
<main><h1>Notices</h1><ul class="notices">{rows}</ul></main>
<footer>Open on weekdays from nine to five.</footer>
</body></html>"""


class TownHall:
    """A board of notices at `url`, which goes round its notices for as long as it is asked."""

    def __init__(self, server: FeedServer) -> None:
        self._server = server
        self._notices = enumerate(itertools.cycle(NOTICES.items()))
        self._rows: list[str] = []
        self.url = server.serve("/town-hall", self._page)
        for days in DAYS_AGO:
            self.publish(timedelta(days=days))

    def publish(self, ago: timedelta = timedelta()) -> str:
        """Put up the next notice, and return its title."""
        number, (title, text) = next(self._notices)
        notice = f"<!doctype html><h1>{escape(title)}</h1><p>{escape(text)}</p>"
        link = self._server.serve(f"/notice-{number}", Document(notice.encode(), "text/html"))
        date = datetime.now(UTC) - ago
        row = (
            f'<li><h2><a href="{link}">{escape(title)}</a></h2>'
            f'<time datetime="{date:%FT%TZ}">{date:%d %B %Y}</time><p>{escape(text)}</p></li>'
        )
        self._rows = [row, *self._rows][:SHOWN]
        return title

    def _page(self) -> Document:
        return Document(PAGE.format(rows="".join(self._rows)).encode(), "text/html")
