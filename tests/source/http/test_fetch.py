import asyncio
import gzip
import json
import random
import socket
from base64 import b64decode
from datetime import UTC, datetime

import pytest
from aiohttp import web

from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.source.errors import FeedError, RateLimitedError
from custom_components.feedwatch.source.http import fetch as fetch_module
from custom_components.feedwatch.source.http.fetch import (
    Answer,
    Request,
    check_headers,
    retry_after_seconds,
)
from tests.loopback import SELF_SIGNED

from .client import answering, failure, get, sending

DATE = "Tue, 14 Jul 2026 10:00:00 GMT"
LIMIT = 32 * 2**20


async def test_answer(session, serve):
    url, _ = await serve(answering(Content_Type="text/xml", ETag='"1"', Last_Modified=DATE))
    assert await get(session, f"{url}/feed") == Answer(
        f"{url}/feed", None, b"feed", digest(b"feed"), "text/xml", '"1"', DATE
    )


async def test_request_has_our_name_and_no_cookie_or_referer(session, serve):
    url, requests = await serve(answering(Set_Cookie="id=1"), host="public.example")
    await get(session, url)
    await get(session, url, user_agent="Other/2")
    assert [request.headers["User-Agent"] for request in requests] == ["Test/1", "Other/2"]
    assert set(requests[1].headers) == {"Host", "User-Agent", "Accept", "Accept-Encoding"}


async def test_escapes_in_a_signed_address_are_sent_unchanged(session, serve):
    url, requests = await serve(answering())
    await get(session, f"{url}/a%2Fb/é?sig=x%2Fy%3d&q=a b")
    assert requests[0].raw_path == "/a%2Fb/%C3%A9?sig=x%2Fy%3d&q=a%20b"


@pytest.mark.parametrize("etag", ['"1"', 'W/"1-gzip"', "unquoted", '"é"'])
async def test_validators_go_back_byte_for_byte(session, serve, etag):
    date = "Tuesday, 14-Jul-26  10:00:00 +0000"
    url, requests = await serve(answering(ETag=etag, Last_Modified=date))
    first = await get(session, url)
    stored = json.loads(json.dumps([first.etag, first.last_modified]))
    await get(session, url, etag=stored[0], last_modified=stored[1])
    sent = dict(requests[1].raw_headers)
    assert (sent[b"If-None-Match"], sent[b"If-Modified-Since"]) == (etag.encode(), date.encode())


async def test_validators_are_a_pair_from_one_answer(session, serve):
    url, _ = await serve(answering(304, ETag='"2"'))
    answer = await get(session, url, etag='"1"', last_modified=DATE)
    assert (answer.body, answer.etag, answer.last_modified) == (None, '"1"', DATE)
    url, _ = await serve(answering(ETag='"2"'))
    answer = await get(session, url, etag='"1"', last_modified=DATE)
    assert (answer.etag, answer.last_modified) == ('"2"', None)


async def test_validator_that_cannot_be_sent_back_is_dropped(session, serve):
    url, _ = await serve(sending(b'HTTP/1.1 200 OK\r\nETag: "\xff"\r\nContent-Length: 1\r\n\r\nx'))
    answer = await get(session, url)
    assert (answer.body, answer.etag) == (b"x", None)


@pytest.mark.parametrize(
    ("status", "reason", "details"),
    [
        (401, "unauthorized", {}),
        (403, "forbidden", {}),
        (404, "not_found", {}),
        (410, "gone", {}),
        (304, "http_error", {"status": "304"}),
        (400, "http_error", {"status": "400"}),
        (500, "http_error", {"status": "500"}),
        (503, "http_error", {"status": "503"}),
    ],
)
async def test_status(session, serve, status, reason, details):
    url, _ = await serve(answering(status))
    error = await failure(session, url)
    assert (type(error), error.reason, error.details) == (FeedError, reason, details)


@pytest.mark.parametrize(("status", "wait"), [(429, None), (429, "120"), (503, DATE), (403, "60")])
async def test_rate_limit_names_the_host_that_answered(session, serve, status, wait):
    headers = {"Retry_After": wait} if wait else {}
    target, _ = await serve(answering(status, **headers), host="other.example")
    url, _ = await serve(answering(302, Location=target), host="public.example")
    error = await failure(session, url)
    assert isinstance(error, RateLimitedError)
    assert (error.reason, error.details) == ("rate_limited", {"status": str(status)})
    assert (error.host, error.retry_after) == ("other.example", wait)


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        (" 1.5 ", 1.5),
        (DATE, 60),
        ("Tue Jul 14 10:00:00 2026", 60),
        ("Tue, 14 Jul 2026 09:00:00 GMT", 0),
        *((value, None) for value in (None, "", "soon", "-5", "nan", "inf", "9" * 5000)),
    ],
)
def test_retry_after(value, seconds):
    now = datetime(2026, 7, 14, 9, 59, tzinfo=UTC).timestamp()
    assert retry_after_seconds(value, now) == seconds


async def test_credentials_and_headers(session, serve):
    url, requests = await serve(answering())
    headers = (("X-Key", "k"), ("accept", "text/xml"))
    await get(session, url, username="reader", password="pä:ss", headers=headers)
    sent = requests[0].headers
    assert b64decode(sent["Authorization"].removeprefix("Basic ")).decode() == "reader:pä:ss"
    assert (sent["X-Key"], sent.getall("Accept")) == ("k", ["text/xml"])


def test_headers_become_text():
    assert check_headers({" X-Key ": " a b ", "X-N": 5}) == (("X-Key", "a b"), ("X-N", "5"))


@pytest.mark.parametrize(
    "headers",
    [
        *({name: "a"} for name in ("", "a b", "a:", "é", "Content-Length", "transfer-encoding")),
        *({"X": value} for value in ("a\r\nB: c", "a\0", "\ud800", None, ["a"])),
    ],
)
def test_invalid_header(headers):
    with pytest.raises(FeedError, match="invalid_header"):
        check_headers(headers)


async def test_invalid_user_agent(session, serve):
    url, requests = await serve(answering())
    assert (await failure(session, url, user_agent="a\nb")).reason == "invalid_header"
    assert not requests


@pytest.mark.parametrize("size", [0, 2**20, 2**20 + 1, 3 * 2**20 + 1])
async def test_body_arrives_unchanged(session, serve, size):
    body = random.Random(0).randbytes(size)
    url, _ = await serve(answering(body=body))
    answer = await get(session, url)
    assert (answer.body, answer.digest) == (body, digest(body))


async def test_body_at_the_limit(session, serve):
    body = bytes(LIMIT)
    url, _ = await serve(answering(body=gzip.compress(body, 1), Content_Encoding="gzip"))
    answer = await get(session, url)
    assert (len(answer.body), answer.digest) == (LIMIT, digest(body))


async def test_x_gzip(session, serve):
    async def served(body):
        return (await serve(answering(body=body, Content_Encoding="X-Gzip")))[0]

    packed = gzip.compress(b"fe") + gzip.compress(b"ed")
    assert (await get(session, await served(packed))).body == b"feed"
    for body in (packed[:-9], b"plain", packed[:10] + b"\xff" * 20):
        assert (await failure(session, await served(body))).reason == "bad_answer"
    bomb = gzip.compress(bytes(LIMIT + 1), 1)
    assert (await failure(session, await served(bomb))).reason == "too_large"


@pytest.mark.parametrize("host", ["public.example", "127.0.0.1"])
async def test_a_cookie_lasts_for_one_fetch(session, serve, host):
    async def gate(request):
        if request.path == "/login":
            return web.Response(status=302, headers={"Location": "/", "Set-Cookie": "id=a/b=="})
        if "id" in request.cookies:
            return web.Response(body=b"feed")
        return web.Response(status=301, headers={"Location": "/login"})

    url, requests = await serve(gate, host=host)
    answer = await get(session, url)
    assert (answer.body, answer.moved_to) == (b"feed", None)
    await get(session, url, headers=(("cookie", "own=1"),))
    sent = [request.headers.get("Cookie") for request in requests]
    assert sent == [None, None, "id=a/b==", "own=1", "own=1", "own=1; id=a/b=="]


async def test_a_cookie_goes_to_no_other_host(session, serve):
    other, requests = await serve(answering(), host="other.example")
    url, _ = await serve(answering(302, Location=other, Set_Cookie="id=1"), host="public.example")
    await get(session, url)
    assert "Cookie" not in requests[0].headers


@pytest.mark.parametrize("link", ["<http://[>; rel=alternate", "nonsense", "<>;;="])
async def test_a_bad_link_header_fails_no_poll(session, serve, link):
    assert (await get(session, (await serve(answering(Link=link)))[0])).body == b"feed"


async def test_too_large(session, serve):
    bomb = answering(body=gzip.compress(bytes(LIMIT + 1), 1), Content_Encoding="gzip")
    announced = sending(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % (LIMIT + 1))
    for handler in (bomb, announced):
        error = await failure(session, (await serve(handler))[0])
        assert (error.reason, error.details) == ("too_large", {"limit": "32"})


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"not HTTP\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nshort",
        b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nshort\r\n",
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 15\r\n\r\nplain, not gzip",
        b"HTTP/1.1 200 OK\r\nX: " + b"a" * 70_000 + b"\r\n\r\n",
    ],
    ids=["nothing", "garbage", "cut off", "cut off in chunks", "not gzip", "huge header"],
)
async def test_bad_answer_shows_no_secret(session, serve, raw):
    url, _ = await serve(sending(raw))
    error = await failure(session, f"{url}/?token=secret")
    assert (error.reason, error.details, error.__cause__) == ("bad_answer", {}, None)
    assert error.__suppress_context__


def test_request_shows_no_secret():
    request = Request(
        url="https://example.org/?secret",
        user_agent="a",
        password="secret",
        headers=(("X", "secret"),),
    )
    assert "secret" not in repr(request)


@pytest.mark.parametrize("answers", [False, True], ids=["before the answer", "in the body"])
async def test_silence(session, serve, monkeypatch, answers):
    async def silent(request):
        if answers:
            await web.StreamResponse().prepare(request)
        await asyncio.Event().wait()

    monkeypatch.setattr(fetch_module, "SILENCE_SECONDS", 0.05)
    error = await failure(session, (await serve(silent))[0])
    assert (error.reason, error.details) == ("timeout", {"silence": "0.05", "total": "120"})


async def test_endless_trickle(session, serve, monkeypatch):
    async def trickle(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(b" ")
            await asyncio.sleep(0.01)

    monkeypatch.setattr(fetch_module, "TOTAL_SECONDS", 0.1)
    error = await failure(session, (await serve(trickle))[0])
    assert (error.reason, error.details) == ("timeout", {"silence": "30", "total": "0.1"})


async def test_nobody_listens(session):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        error = await failure(session, f"http://127.0.0.1:{unused.getsockname()[1]}/")
    assert error.reason == "cannot_connect"


@pytest.mark.parametrize(
    ("url", "reason"), [("http://a.invalid/", "unknown_host"), ("ftp://a.invalid/", "invalid_url")]
)
async def test_unusable_address(session, url, reason):
    assert (await failure(session, url)).reason == reason


async def test_certificate(session, serve):
    url, _ = await serve(answering(), ssl_context=SELF_SIGNED)
    assert (await get(session, url, verify_ssl=False)).body == b"feed"
    assert (await failure(session, url)).reason == "tls_error"
