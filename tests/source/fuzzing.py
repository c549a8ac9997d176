"""Damages the samples and checks what must hold for any input. `scripts/fuzz` runs it for long."""

import json
import random
import re
import resource
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from itertools import islice

from lxml import html

from custom_components.feedwatch.core.items.models import MAX_CONTENT, MAX_SUMMARY
from custom_components.feedwatch.source.errors import FeedError
from custom_components.feedwatch.source.html.article import read_article
from custom_components.feedwatch.source.html.discovery import read_page
from custom_components.feedwatch.source.html.lists.proposals import propose_selectors
from custom_components.feedwatch.source.html.lists.reader import read_list
from custom_components.feedwatch.source.html.pages import parse_page
from custom_components.feedwatch.source.html.plain import plain_text
from custom_components.feedwatch.source.html.rewrite import TAGS
from custom_components.feedwatch.source.html.sanitise import sanitise
from custom_components.feedwatch.source.opml import read_opml, write_opml
from tests.pages.layouts import LAYOUTS, TITLES, modern

from .samples import FULL_ATOM, FULL_JSON, FULL_OPML, FULL_PAGE, FULL_RSS, URL, read

MEMORY_CAP = 512 * 2**20
SAMPLES = [text.encode() for text in (FULL_RSS, FULL_ATOM, FULL_JSON, FULL_OPML, FULL_PAGE)]
STORY = """<base href="/a/"><h2 dir="rtl">10<sup>6</sup> <del>old</del></h2>
<ol start="2"><li>One</ol>
<figure><img data-src="a.png" srcset="b.png 9w" alt="A" title="B"></figure><pre>a &lt; b</pre>
<video poster="p.png"><source src="v.mp4"></video><iframe src="//youtube.com/embed/01234567890">
</iframe><table><tr><td colspan="2"><a href="javascript:a()" onclick="b()">c</a></table>
<math><msup><mi>x</mi><mn>2</mn></msup></math><svg><style>a{}</style></svg><script>c()</script>
<noscript><img src="n.png"></noscript><form action="/"><p style="color:red">Words, words.</form>"""
PAGES = [
    *(modern(layout(TITLES[:3])).encode() for layout in LAYOUTS.values()),
    *[STORY.encode()] * len(LAYOUTS),
]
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
    *b"<dl> <dt> <dd> <tr> <td> <h2> </h2> <article> <time> <head> </body> <a:b> <svg>".split(),
    *(b" class='a:b \\ 1'", b" id='a b'", b" href='//[a'", b" class='date'", b"31.02.2027"),
    *(b"<ol start=0 type=a reversed>", b"<iframe src=a>", b"<img src=a onerror=b>", b" hidden"),
    *(
        b"<dc:creator><rdf:Bag><rdf:li/>",
        b"<source><author/>",
        b" Europe/Paris",
        b"<time datetime=''>",
    ),
]


def damage(rng, samples):
    body = rng.choice(samples)
    for _ in range(rng.choice((1, 1, 2, 4, 16))):
        # Damage at the edge of a name or a value reaches further than damage within it.
        edges = [match.start() + rng.randrange(2) for match in re.finditer(rb'[<>"]', body[:9000])]
        start = rng.choice(edges) if edges and rng.random() < 0.7 else rng.randrange(len(body) + 1)
        other = rng.choice(samples)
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
    check_document(document)
    digests = [entry.digest for entry in document.entries]
    again = read(body, content_type, known=digests)
    assert [(entry.digest, entry.item) for entry in again.entries] == [(d, None) for d in digests]


def check_page(body):
    check_html(sanitise(body.decode(errors="replace"), URL))
    with suppress(FeedError):
        page = parse_page(body, "text/html", URL)
        for selector in islice(propose_selectors(page), 3):
            with suppress(FeedError):
                check_document(read_list(page, selector))
        check_html(read_article(page, at_least=0))


def check_html(markup):
    for element in html.document_fromstring(f"<div>{markup}").body.iterdescendants():
        assert element.tag in TAGS
        for name, value in element.items():
            assert not name.startswith(("on", "style", "id", "name", "srcset", "form"))
            if name in ("href", "src", "poster"):
                assert value.startswith(("http://", "https://", "mailto:"))


def check_document(document):
    # Raises for a lone surrogate or a NaN, which storage would refuse.
    json.dumps(asdict(document), ensure_ascii=False, allow_nan=False).encode()
    for entry in document.entries:
        item = entry.item
        assert len(item.summary) <= MAX_SUMMARY
        assert len(item.content) <= MAX_CONTENT
        assert not item.html or item.content == plain_text(item.html)
        check_html(item.html)
        others = (each.url for each in (*item.enclosures, *item.links))
        for url in (document.image, item.link, item.image, item.audio, *others):
            assert url is None or url.startswith(("http://", "https://"))


def check_seed(seed):
    rng = random.Random(seed)
    check(damage(rng, SAMPLES), rng.choice(CONTENT_TYPES))
    check_page(damage(rng, PAGES))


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
