"""An item's plain text says what its HTML shows."""

from html import escape

import pytest

from custom_components.feedwatch.source.html.plain import html_of, plain_text

from ..samples import atom, json_feed, only, rss


def described(markup, more=""):
    return only(rss(f"<title>News</title><description>{escape(markup)}</description>{more}"))


MATH = "<math><semantics>{}<annotation>\\tex</annotation></semantics></math>"
WORDINGS = {
    "10<sup>6</sup> and 10<sup>−3</sup> m<sup>2</sup>": "10⁶ and 10⁻³ m²",
    "2<sup>n</sup>, e<sup>x+1</sup>, 10<sup>1.5</sup>": "2^n, e^(x+1), 10^(1.5)",
    "1<sup>st</sup>, 2<sup>e</sup>, Acme<sup>®</sup>, 3<sup> </sup>4": "1st, 2e, Acme®, 3 4",
    "3<sup>2<sup>n</sup></sup>": "3^(2^n)",
    "CO<sub>2</sub>, 101<sub>2</sub>": "CO2, 101_2",
    '52<sup><a href="#n3">3</a></sup> farms': "52[3] farms",
    '52<a href="#n3"><sup>3</sup></a> farms': "52³ farms",
    '52<a href="#n3">3</a> farms, see <a href="#s">4</a>': "52[3] farms, see 4",
    "52<sup>3,4</sup> or 52<sup>[5]</sup>": "52[3,4] or 52[5]",
    "Opens <del>today</del> <ins>Friday</ins>": "Opens Friday",
    '<strike>9</strike> <s>8</s> <span style="text-decoration: line-through">7</span> 6': "6",
    "One<del><p>Two</p></del>Three": "One\nThree",
    "<s>Choir on Sunday</s>": "~~Choir on Sunday~~",
    "<ruby>山<rp>(</rp><rt>やま</rt><rp>)</rp></ruby>へ": "山へ",
    MATH.format("<msup><mi>x</mi><mn>2</mn></msup>"): "x²",
    MATH.format("<mfrac><mn>1</mn><mrow><mi>a</mi><mo>+</mo><mn>2</mn></mrow></mfrac>"): "1/(a+2)",
    MATH.format("<msqrt><mn>2</mn></msqrt>") + '<span class="katex-html">2</span>': "√(2)",
    '<div style="DISPLAY: none"><p>Preview</p></div><p hidden>Too</p>Letter': "Letter",
    '<p style="overflow:hidden;max-height:0">Preview</p>Letter': "Letter",
    '<p style="font-size:1px;opacity:0">Preview</p>Letter': "Letter",
    '<p style="opacity:0">Fades in</p>': "Fades in",
    '<div style="font-size:0"><p style="font-size:14px">Column</p></div>': "Column",
    "If a<b then <b>go</b>": "If a<b then go",
    '<p style="max-height:0px;overflow:hidden">Preview</p>Letter': "Letter",
    "<p>" + "&zwnj;&nbsp;&#847; " * 9 + "</p><p>می\u200cروم</p>": "می\u200cروم",
    "<ol><li><p>Cut</p><ul><li>fine</ul><li>Fry<ol type=a><li>hot</ol></ol>": (
        "1. Cut\nfine\n2. Fry\na. hot"
    ),
    "<ol start=4><li>a<li value=9>b<li>c</ol><ol reversed><li>d<li>e</ol>": (
        "4. a\n9. b\n10. c\n2. d\n1. e"
    ),
    '<img src="a.png" alt="Two owls" title="Who, me?">': "Who, me?",
    '<img src="a.png" alt="Two owls"><img src="b.png" alt="IMG_1"><img src="c" alt="c.jpg">': (
        "Two owls"
    ),
    '<img src="a.png" title="It was the owl."><p>Back on Monday</p>': (
        "Back on Monday\nIt was the owl."
    ),
    '<img src="a.png" alt="A man stands by a wall." title="Wall"><p>Teaser</p>': "Teaser",
    "On while flow<limit.\nOff &amp; on": "On while flow<limit.\nOff & on",
    "<p>If a<b and c>d, use List<T> or <desk@example.org>.</p>": (
        "If a<b and c>d, use List<T> or <desk@example.org>."
    ),
    "One<hr noshade>Two<o:p></o:p><x-y a=1><br clear>Three <a href='https://e": "One\nTwo\nThree",
    "<![CDATA[<p>Wrapped</p>]]>": "Wrapped",
}


@pytest.mark.parametrize(("markup", "words"), WORDINGS.items(), ids=range(len(WORDINGS)))
def test_wording(markup, words):
    item = described(markup)
    assert item.content == words
    assert not item.html or plain_text(item.html) == words


@pytest.mark.parametrize(
    "document",
    [
        rss("<title>&lt;![CDATA[Fair &amp; fête]]&gt;</title>"),
        rss("<title><![CDATA[&lt;![CDATA[Fair & fête]]&gt;]]></title>"),
        atom("<title> &lt;![CDATA[ Fair &amp; fête ]]&gt;</title>"),
        atom('<title type="html">&lt;![CDATA[Fair &amp; fête]]&gt;</title>'),
        rss("<title>Fair &amp; &lt;s>ball&lt;/s> fête</title>"),
        json_feed({"title": "<![CDATA[Fair & fête]]>"}),
    ],
    ids=range(6),
)
def test_title(document):
    assert only(document).title == "Fair & fête"


def test_title_about_character_data():
    assert only(atom("<title>Why &lt;![CDATA[ ]]&gt;?</title>")).title == "Why <![CDATA[ ]]>?"


def test_a_thumbnails_text_does_not_replace_the_story():
    item = described('<img src="a.png" alt="A wall">', "<content:encoded>Story</content:encoded>")
    assert (item.summary, item.content, item.image[-5:]) == ("Story", "Story", "a.png")


def test_a_pictures_text_that_repeats_the_title_is_no_summary():
    assert described('<img src="a.png" alt="News">').summary == ""


def test_a_picture_and_its_words_are_one_body():
    picture = '<img src="https://example.org/a.png">'
    for item in (
        described("A <b>caption</b>", f"<content:encoded>{escape(picture)}</content:encoded>"),
        only(json_feed({"content_html": picture, "content_text": "A caption"})),
    ):
        assert (item.summary, item.content) == ("A caption", "A caption")
        assert item.html.startswith(picture[:-1])


def test_plain_text_as_html():
    plain = 'a <b> & "c"\nSee https://example.org/?a=1&b=2.'
    assert plain_text(html_of(plain)) == plain
    assert '<a href="https://example.org/?a=1&amp;b=2" ' in html_of(plain)
