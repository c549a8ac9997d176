"""Damages the samples and checks what must hold for any input. `scripts/fuzz` runs it for long."""

import json
import random
import re
import resource
import sys
import time
from contextlib import suppress
from dataclasses import asdict

from custom_components.feedwatch.core.items.models import MAX_CONTENT, MAX_SUMMARY
from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.html.discovery import read_page
from custom_components.feedwatch.source.html.plain import plain_text
from custom_components.feedwatch.source.opml import read_opml, write_opml

from .samples import FULL_ATOM, FULL_JSON, FULL_OPML, FULL_PAGE, FULL_RSS, URL, read

MEMORY_CAP = 512 * 2**20
SAMPLES = [text.encode() for text in (FULL_RSS, FULL_ATOM, FULL_JSON, FULL_OPML, FULL_PAGE)]
CONTENT_TYPES = ["", "text/xml", "a;charset=utf-16", "a;charset=shift_jis", "a;charset=idna"]
SPLINTERS = [
    *b"< > & \" ' = / : ; , [ ] { } \\ \0 \xff \xc3 \xed\xa0\xbd \xef\xbf\xbe \xef\xbb\xbf".split(),
    *b"<![CDATA[ ]]> <!-- --> <? ?> <item> </item> <item/> <entry> </entry> </rss> <br>".split(),
    *b"&#0; &#55357; &#x110000; &amp;#55357; &a; \\ud83d null 1e999 NaN http://[ //[a] %".split(),
    *b"<link> <link/> <category/> <author/> <title> <content> <media:group> <y:z> <_> </_>".split(),
    *(b" xml:base='http://['", b" xml:base='//a b'", b" xmlns=''", b" xmlns:x='}'", b" xml:id='1'"),
    *(
        b" xmlns:xml='a'",
        b" mode='base64'",
        b" type='xhtml'",
        b" type='a'",
        b" rel=''",
        b" href=''",
    ),
    *(b"<a href='rss'>", b"<meta http-equiv=refresh content='0;url=", b"<outline ", b' xmlUrl="'),
    *(b"<!DOCTYPE a [<!ENTITY a 'b'>]>", b"<?xml version='1.0' encoding='utf-7'?>", b"9" * 5000),
    *(
        b"<a xmlns='urn:a'>",
        b"</a>",
        b"<x:a>",
        b"</x:a>",
        b" src='a.mp3'",
        b" srcset=','",
        b"magnet:?a",
    ),
    *(
        b"<content><alert xmlns='urn:oasis:names:tc:emergency:cap:1.2'><info/></alert></content>",
        b"\\ude00",
    ),
    *b"<ol> <li> </ol> <del> </del> <sup> <table> <math><mfrac> <noscript> <video> $5".split(),
    *(b"<ol start=0 type=a reversed>", b"<iframe src=a>", b"<img src=a onerror=b>", b" hidden"),
    *(
        b"<dc:creator><rdf:Bag><rdf:li/>",
        b"<source><author/>",
        b" Europe/Paris",
        b"<time datetime=''>",
    ),
]


def damage(rng):
    body = rng.choice(SAMPLES)
    for _ in range(rng.choice((1, 1, 2, 4, 16))):
        # Damage at the edge of a name or a value reaches further than damage within it.
        edges = [match.start() + rng.randrange(2) for match in re.finditer(rb'[<>"]', body[:9000])]
        start = rng.choice(edges) if edges and rng.random() < 0.7 else rng.randrange(len(body) + 1)
        other = rng.choice(SAMPLES)
        source = rng.randrange(len(other))
        splinter = rng.choice(SPLINTERS)
        insert = rng.choice(
            (b"", splinter, splinter, splinter[:40] * 300, other[source:][:80], rng.randbytes(2))
        )
        body = body[:start] + insert + body[start + rng.choice((0, 0, 0, 1, 8, 100)) :]
    return body[: rng.randrange(len(body) + 1)] if rng.random() < 0.05 else body


def check(body, content_type):
    page = read_page(body, content_type, URL)
    for feed in (*page.advertised, *page.refresh, *page.linked, *page.usual):
        assert feed.url.startswith(("http://", "https://"))
    with suppress(FeedError):
        write_opml(read_opml(body)).encode()
    try:
        document = read(body, content_type)
    except FeedError:
        return
    # Raises for a lone surrogate or a NaN, which storage would refuse.
    json.dumps(asdict(document), ensure_ascii=False, allow_nan=False).encode()
    for entry in document.entries:
        item = entry.item
        assert len(item.summary) <= MAX_SUMMARY
        assert len(item.content) <= MAX_CONTENT
        assert not item.html or item.content == plain_text(item.html)
        assert not re.search(r"<(?:script|style|iframe|form)|<[^>]* on\w+=", item.html)
        others = (each.url for each in (*item.enclosures, *item.links))
        for url in (document.image, item.link, item.image, item.audio, *others):
            assert url is None or url.startswith(("http://", "https://"))
    digests = [entry.digest for entry in document.entries]
    again = read(body, content_type, known=digests)
    assert [(entry.digest, entry.item) for entry in again.entries] == [(d, None) for d in digests]


def check_seed(seed):
    rng = random.Random(seed)
    check(damage(rng), rng.choice(CONTENT_TYPES))


def main(seconds=300, first_seed=0):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    end, seed = time.monotonic() + seconds, first_seed
    try:
        while time.monotonic() < end:
            check_seed(seed)
            seed += 1
    finally:
        print(f"Seeds {first_seed} to {seed - 1} passed.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
