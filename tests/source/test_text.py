import pytest

from custom_components.feedwatch.source.html.markup import from_either, from_html, from_plain
from custom_components.feedwatch.source.html.sanitise import body_of
from custom_components.feedwatch.source.text import shorten


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("<p>One\ntwo</p><p>Three<br>four</p>", "One two\nThree\nfour"),
        ("un<b>broken</b> <i>words</i>", "unbroken words"),
        ("<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>", "a\nb\nc d"),
        ("<pre>a\nb</pre>c\nd", "a\nb\nc d"),
        ("<style>p{}</style><script>a<b</script><!-- c -->Text", "Text"),
        ("<html><head><title>Page</title></head><body>Text</body></html>", "Text"),
        ("Text</body></html> goes on", "Text goes on"),
        ('<iframe src="a"/>Text', "Text"),
        ("1 < 2 &amp; 3&nbsp;&gt; 2 &#146; <3", "1 < 2 & 3 > 2 ’ <3"),
        ("Lines\nwithout &amp; tags", "Lines\nwithout & tags"),
        ("https://example.org/?a=1&copy=2", "https://example.org/?a=1&copy=2"),
        ('Yes <img class="wp-smiley" alt="🙂" src="s.png">', "Yes 🙂"),
        ("<p>&#55357;&#56832; &#xD83D;&#xDE00;</p>", "😀 😀"),
        ('<meta charset="koi8-r"><p>é</p>', "é"),
    ],
)
def test_html(markup, plain):
    assert from_html(markup).plain == plain


def test_pictures_but_not_counters():
    markup = '<img src="c" width="1"><img src="a"><img src="data:," data-src="b">'
    assert body_of(markup, "https://example.org/", None, "").images == [
        f"https://example.org/{n}" for n in "ab"
    ]


def test_plain_text_loses_only_what_cannot_be_shown():
    assert from_plain(" a\0\ud800 <b>\r\n\r\n\tc 👩\u200d🚀 ").plain == "a <b>\nc 👩\u200d🚀"


@pytest.mark.parametrize(
    ("text", "plain"),
    [("It&#8217;s <3", "It’s <3"), ("vector<int>", "vector<int>"), ("<b>Bold</b>", "Bold")],
)
def test_text_that_may_be_html(text, plain):
    assert from_either(text).plain == plain


@pytest.mark.parametrize(
    ("text", "short"),
    [("a" * 20, "a" * 20), ("a" * 21, "a" * 19 + "…"), ("a" * 17 + " bcde", "a" * 17 + "…")],
)
def test_shorten(text, short):
    assert shorten(text, 20) == short
