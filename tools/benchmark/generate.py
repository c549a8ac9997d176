"""Seeded documents with the size and markup of real feeds."""

import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from itertools import accumulate, product

ITEMS = 50
# fmt: off
COMMON = (
    "the", "of", "and", "a", "to", "in", "that", "with", "for", "on", "council", "river", "energy",
    "market", "school", "railway", "winter", "report", "release", "library", "garden", "network",
    "storm", "harbour", "budget", "research", "opens", "plans", "delays", "improves", "warns",
    "new", "local", "early", "second", "public", "café", "isn\u2019t", "between", "yesterday",
)
# fmt: on
_SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
# As in a real language, a word is as rare as its rank is high. That sizes what a search reads.
WORDS = (
    *COMMON,
    *("".join(parts) for parts in product(_SYLLABLES, _SYLLABLES, ("n", "ler", "st"))),
)
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
RSS = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0" '
    'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/" '
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel><title>{title}</title>'
    "<link>https://example.org/</link><description>News</description>\n{items}</channel></rss>"
)
ATOM = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">'
    "<title>{title}</title><id>https://example.org/</id>\n{items}</feed>"
)


def news(number: int, count: int = ITEMS) -> bytes:
    """Return a feed whose items have about 2.5 KB each. Every fourth is Atom."""
    chance = random.Random(number)
    frame, render = (ATOM, _atom_entry) if number % 4 == 3 else (RSS, _rss_item)
    items = "".join(render(chance, age) for age in range(count))
    return frame.format(title=f"Feed {number}", items=items).encode()


def podcast(at_least: int) -> bytes:
    """Return a podcast feed of so many bytes."""
    chance, episodes, size = random.Random(0), list[str](), 0
    while size < at_least:
        audio = (
            f'<enclosure url="{_address(chance)}.mp3" type="audio/mpeg" length="48000000"/>'
            f"<itunes:duration>3000</itunes:duration><itunes:summary>{_words(chance, 60)}"
            "</itunes:summary>"
        )
        episodes.append(_rss_item(chance, len(episodes), audio))
        size += len(episodes[-1].encode())
    return RSS.format(title="Podcast", items="".join(episodes)).encode()


def _rss_item(chance: random.Random, age: int, more: str = "") -> str:
    link = _address(chance)
    return (
        f"<item><title>{_words(chance, 9)}</title><link>{link}</link><guid>{link}</guid>"
        f"<pubDate>{format_datetime(_date(age))}</pubDate><dc:creator>News desk</dc:creator>"
        f"<category>{_words(chance, 1)}</category><category>{_words(chance, 2)}</category>"
        f"<description><![CDATA[<p>{_words(chance, 35)}</p>]]></description>"
        f"<content:encoded><![CDATA[{_article(chance)}]]></content:encoded>"
        f'<media:thumbnail url="{link}.jpg"/>{more}</item>\n'
    )


def _atom_entry(chance: random.Random, age: int) -> str:
    link, date = _address(chance), _date(age).isoformat()
    return (
        f'<entry><title>{_words(chance, 9)}</title><link href="{link}"/><id>{link}</id>'
        f"<published>{date}</published><updated>{date}</updated>"
        f'<author><name>News desk</name></author><category term="{_words(chance, 1)}"/>'
        f"<summary>{_words(chance, 35)}</summary>"
        f'<content type="html">{escape(_article(chance))}</content></entry>\n'
    )


def _article(chance: random.Random) -> str:
    paragraphs = "".join(
        f'<p>{_words(chance, 25)} <a href="{_address(chance)}">{_words(chance, 3)}</a> '
        f"{_words(chance, 15)} &amp; <em>{_words(chance, 2)}</em> {_words(chance, 12)}.</p>"
        for _ in range(chance.randint(2, 6))
    )
    return f'<figure><img src="{_address(chance)}.jpg" alt="" width="800"></figure>{paragraphs}'


def _words(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=_WEIGHTS, k=count))


def _address(chance: random.Random) -> str:
    return f"https://example.org/articles/{chance.getrandbits(64):x}"


def _date(age: int) -> datetime:
    return datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5 * (age + 1))
