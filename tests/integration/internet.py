"""A real web server on loopback, which stands for every host."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import format_datetime
from xml.sax.saxutils import escape

from aiohttp import web
from homeassistant.util import dt as dt_util
from yarl import URL

from tests.loopback import SELF_SIGNED


@dataclass(frozen=True)
class Request:
    at: datetime
    headers: dict
    body: str


class Site:
    """An RSS feed at one address, until `answer` or `hang` says otherwise."""

    def __init__(self, url, title):
        self.url, self.title = url, title
        self.items = {}
        self.requests = []
        self.etag = True
        self.hangs = False
        self.drips = False
        self.password = None
        self._answer = None
        self._version = 0

    @property
    def tag(self):
        return f'"{self.url}#{self._version}"'

    def publish(self, *titles, text="", more="", age=0, guid=None):
        """Add items, the last one newest. With the `guid` of an earlier one, that is edited."""
        for index, title in enumerate(titles):
            name = escape(guid or title)
            at = dt_util.utcnow() - timedelta(seconds=age + len(titles) - index)
            slug = "".join(filter(str.isalnum, name))[:40]
            self.items[name] = (
                f"<item><guid isPermaLink='false'>{name}</guid><title>{escape(title)}</title>"
                f"<link>https://example.org/{slug}</link><description>{escape(text)}</description>"
                f"<pubDate>{format_datetime(at)}</pubDate>{more}</item>"
            )
        self._version += 1

    def clear(self):
        self.items.clear()
        self._version += 1

    def answer(self, status=None, body="", content_type="text/html", **headers):
        """Give a fixed answer or, with no arguments, the feed again."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        body = body if isinstance(body, bytes) else body.encode()
        self._answer = status and (status, body, headers | {"Content-Type": content_type})

    def seconds(self):
        """When the requests came, counted from the first."""
        return [round((one.at - self.requests[0].at).total_seconds()) for one in self.requests]

    async def handle(self, request):
        self.requests.append(Request(dt_util.utcnow(), request.headers, await request.text()))
        while self.hangs:  # noqa: ASYNC110 - tests set a plain flag
            await asyncio.sleep(1)
        if self.drips:
            return await self._drip(request)
        if self.password and request.headers.get("Authorization") != self.password:
            return web.Response(status=401)
        if self._answer:
            status, body, headers = self._answer
            return web.Response(status=status, body=body, headers=headers)
        headers = {"ETag": self.tag} if self.etag else {}
        if self.etag and request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        items = "".join(reversed(self.items.values()))
        cap = " xmlns:cap='urn:oasis:names:tc:emergency:cap:1.2'" if "<cap:" in items else ""
        title = f"<title>{escape(self.title)}</title>"
        text = f"<rss version='2.0'{cap}><channel>{title}{items}</channel></rss>"
        return web.Response(text=text, content_type="application/rss+xml", headers=headers)

    async def _drip(self, request):
        response = web.StreamResponse()
        await response.prepare(request)
        while self.drips:
            await response.write(b" ")
            await asyncio.sleep(20)
        return response


class Internet:
    def __init__(self):
        self._sites = {}
        self._runners = []

    async def _listen(self, ssl_context=None):
        server = web.Server(self._handle, handler_cancellation=True, access_log=None)
        self._runners.append(runner := web.ServerRunner(server))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=ssl_context).start()
        return runner.addresses[0][1]

    async def secured(self, site):
        """The site's address with TLS, under a certificate that nobody trusts."""
        return str(URL(site.url).with_scheme("https").with_port(await self._listen(SELF_SIGNED)))

    async def open(self):
        self.port = await self._listen()

    async def close(self):
        for runner in self._runners:
            await runner.cleanup()

    def site(self, title="News", *titles, host=None, query=""):
        """A new feed with these items, on a host of its own unless one is named."""
        path = f"/{len(self._sites)}.xml"
        url = f"http://{host or f'host{len(self._sites)}'}.test:{self.port}{path}{query}"
        self._sites[path] = site = Site(url, title)
        site.publish(*titles, age=60)
        return site

    async def _handle(self, request):
        site = self._sites.get(request.path)
        response = await site.handle(request) if site else web.Response(status=404)
        response.force_close()
        return response
