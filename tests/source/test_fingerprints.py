"""Fingerprints are stored, so an item must give the one that release 1.1 gave it."""

from html import escape

import pytest

from custom_components.feedwatch.core.digest import digest
from custom_components.feedwatch.core.identity.fingerprint import fingerprint_of

from .samples import only, rss


@pytest.mark.parametrize(
    ("markup", "literal"),
    [
        ("10<sup>6</sup> <del>or</del> <ruby>山<rt>やま</rt></ruby>", "106 or 山やま"),
        ("<p hidden>Preview</p><ol><li>Cut<li><img src=a title=Hoot></ol>", "Preview\nCut"),
        ("<table><tr><td>a<td>b</table><pre>c\nd</pre><video>e</video>", "a b\nc\nd"),
        ("On while flow<limit", "On while flow"),
        ("<img src=a title=Hoot>", ""),
        (f"<p>{'a' * 300_000}", "a" * 199_997),
    ],
    ids=range(6),
)
def test_text(markup, literal):
    traits = fingerprint_of(only(rss(f"<description>{escape(markup)}</description>")))
    assert traits.text == digest(literal)
    assert len(literal) > 100 or traits.title == digest(literal.replace("\n", " "))


def test_title_and_link():
    item = only(rss("<title>&lt;![CDATA[A]]></title><guid>/1</guid><enclosure url='/1.mp3'/>"))
    assert (item.title, item.link) == ("A", "https://feeds.example.org/1")
    traits = fingerprint_of(item)
    assert traits.title == digest("<![CDATA[A]]>")
    assert traits.link == digest("//feeds.example.org/1.mp3")
