from hashlib import md5
from urllib.request import parse_http_list, parse_keqv_list

from aiohttp import web

from .client import answering, failure, get

LOGIN = {"username": "reader", "password": "sécret"}


def hashed(*parts):
    return md5(":".join(parts).encode(), usedforsecurity=False).hexdigest()


async def digest_only(request):
    """Check a login as RFC 7616 says."""
    scheme, _, rest = request.headers.get("Authorization", "").partition(" ")
    if scheme == "Digest":
        sent = parse_keqv_list(parse_http_list(rest))
        secret, asked = hashed("reader", "feeds", "sécret"), hashed("GET", request.raw_path)
        if sent["response"] == hashed(secret, "n1", sent["nc"], sent["cnonce"], "auth", asked):
            return web.Response(body=b"feed")
    challenge = 'Digest realm="feeds", nonce="n1", qop="auth"'
    return web.Response(status=401, text="Log in", headers={"WWW-Authenticate": challenge})


async def test_a_digest_login_is_answered(session, serve):
    url, _ = await serve(digest_only)
    assert (await get(session, f"{url}/a%20feed?x=1", **LOGIN)).body == b"feed"


async def test_a_wrong_password_is_tried_once(session, serve):
    url, requests = await serve(digest_only)
    assert (await failure(session, url, username="reader", password="no")).reason == "unauthorized"
    assert len(requests) == 2


async def test_another_origin_gets_no_digest(session, serve):
    target, requests = await serve(digest_only)
    url, _ = await serve(answering(302, Location=target))
    assert (await failure(session, url, **LOGIN)).reason == "unauthorized"
    assert (await failure(session, target, origin=url, **LOGIN)).reason == "unauthorized"
    assert [request.headers.get("Authorization") for request in requests] == [None, None]


async def test_a_name_with_a_colon_still_logs_in_with_basic(session, serve):
    url, _ = await serve(answering())
    assert (await get(session, url, username="a:b", password="c")).body == b"feed"
