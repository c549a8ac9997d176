"""From sanitised HTML to the words that a reader gets from it, and from plain text to HTML.

Sanitised HTML is balanced and has one spelling for each tag, so patterns can read it.
"""

import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import count

from ..text import tidy

BLOCKS = frozenset(
    {
        *("address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div"),
        *("dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6"),
        *("header", "hr", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table"),
        *("tr", "ul"),
    }
)
ADDRESS = re.compile(r"https?://(?:[^\s<>\"()]|\([^\s<>\"()]{0,99}\)){1,4096}(?<![.,;:!?'\]])")

_REST = r"""(?: [a-z]+="[^"]*+")*+>"""
_ATTRIBUTE = re.compile(r''' ([a-z]+)="([^"]*)"''')
_PICTURE = re.compile(rf"<img{_REST}")
_CODE = re.compile(r"<pre[ >].*?</pre>", re.DOTALL)
_UNSPOKEN = re.compile(
    r"""<(r[pt])>.*?</\1>|<a href="[^"]*+" target="_blank" class="embed".*?</a>"""
)
_NOTE_LINK = re.compile(rf'''<a href="[^"#]*+#[^"]*+"{_REST} ?([0-9]{{1,3}}) ?</a>''')
_LIST_TAG = re.compile(rf"<(/?[ou]l|li){_REST}")
_BLOCK_TAG = re.compile(rf"</?(?:{'|'.join(BLOCKS)}){_REST}")
_INLINE_TAG = re.compile(rf"<(?!/?(?:s|del|su[bp])>)/?\w+{_REST}")
_STRIKE_TAG = re.compile(r"<(/?)(?:s|del)>")
_SCRIPT = re.compile(r"<su([bp])>([^<]*+)</su\1>")
_SCRIPT_TAG = re.compile(r"</?su[bp]>")
_RAISED = str.maketrans("0123456789+-\u2212()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾")
_POWER = re.compile(r"[0-9+\u2212()-]+")
# The ends of ordinals and abbreviations, signs such as ™, and marks that are set apart already.
_JOINS_ITS_WORD = re.compile(r"(?:[^\W\d]{2,}|[aeoºª]|\W+|\[.*|[\W\d]*,[\W\d]*)")
_FILE_NAME = re.compile(r".*\.(?:jpe?g|png|gif|webp)|[a-z-]*[_\d][\w-]*", re.I | re.ASCII)
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?…][\"'”)]?")
_CAPTION = 300
"""Beside no more text than this, a picture is the item, and its hover text belongs to it."""
# Newsletters fill the preview of a mail program with characters that cannot be seen.
_PADDING = re.compile(r"(?:[\u034f\u200c]\s*){3,}")
_AFTER_A_NUMBER = re.compile(r"\x00\s*")
_REDDIT_FOOTER = re.compile(r"\s?submitted by \S+(?: to \S+)?\s\[link\] \[[^]\n]{1,20}\]$")


def plain_text(html: str) -> str:
    """Return what sanitised HTML says, with one paragraph a line."""
    text = _CODE.sub(lambda code: code[0].replace("\n", "<br>"), html).replace("\n", " ")
    text = _NOTE_LINK.sub(_note_mark, _UNSPOKEN.sub("", _PICTURE.sub("", text)))
    text = _BLOCK_TAG.sub("\n", _numbered(text) if "<ol" in text else text)
    text = _INLINE_TAG.sub("", text.replace("</td>", " ").replace("</th>", " "))
    text, struck = _apart_from_struck(text)
    words = _finished(text)
    if (own := without_footer(words)) != words or len(words) > _CAPTION:
        return own
    if not words and (struck := _finished(struck)):
        return f"~~{struck}~~"
    return "\n".join([words, *_said_by_pictures(html, words)]).strip()


def html_of(plain: str) -> str:
    """Return plain text as sanitised HTML: each line a paragraph, and each address a link."""

    def paragraph(line: str) -> Iterator[str]:
        position = 0
        for address in ADDRESS.finditer(line):
            url = escape(address[0])
            yield escape(line[position : address.start()], quote=False)
            yield f'<a href="{url}" target="_blank" rel="noopener noreferrer">{url}</a>'
            position = address.end()
        yield escape(line[position:], quote=False)

    return "".join(f"<p>{''.join(paragraph(line))}</p>" for line in plain.splitlines() if line)


def without_footer(words: str) -> str:
    """Leave out the line that Reddit ends each text with."""
    return _REDDIT_FOOTER.sub("", words) if "[link]" in words else words


def _note_mark(link: re.Match[str]) -> str:
    follows_a_space = link.string[link.start() - 1].isspace()
    return link[0] if follows_a_space else f"[{link[1]}]"


def _numbered(html: str) -> str:
    """Put its number before each item of an ordered list."""
    numbers: dict[int, str] = {}
    lists: list[list[re.Match[str]]] = []
    for tag in _LIST_TAG.finditer(html):
        if tag[1] in ("ol", "ul"):
            lists.append([tag])
        elif lists and tag[1] == "li":
            lists[-1].append(tag)
        elif lists and (ended := lists.pop())[0][1] == "ol":
            numbers |= _numbers(*ended)
    return _LIST_TAG.sub(lambda tag: tag[0] + numbers.get(tag.start(), ""), html)


def _numbers(opening: re.Match[str], *items: re.Match[str]) -> Iterator[tuple[int, str]]:
    """Yield the place and the number of each item of one list."""
    given = dict(_ATTRIBUTE.findall(opening[0]))
    step = -1 if "reversed" in given else 1
    numbers = count(int(given.get("start") or (len(items) if step < 0 else 1)), step)
    for item in items:
        if value := dict(_ATTRIBUTE.findall(item[0])).get("value"):
            numbers = count(int(value), step)
        number = next(numbers)
        is_letter = "type" in given and 0 < number <= 26
        yield item.start(), f"{chr(ord(given['type']) + number - 1) if is_letter else number}.\0"


def _apart_from_struck(text: str) -> tuple[str, str]:
    """Return what holds, and what is struck out."""
    first, *rest = _STRIKE_TAG.split(text)
    kept, struck, depth = [first], [], 0
    for closing, following in zip(rest[::2], rest[1::2], strict=True):
        depth += -1 if closing else 1
        kept.append(following if not depth else "\n" * ("\n" in following))
        struck.append(following if depth else " ")
    return "".join(kept), "".join(struck)


def _finished(text: str) -> str:
    while _SCRIPT.search(text):
        text = _SCRIPT.sub(_script, text)
    # An item's number goes before its first words, even if they are in a paragraph.
    text = unescape(_AFTER_A_NUMBER.sub(" ", _SCRIPT_TAG.sub("", text)))
    return tidy(_PADDING.sub(" ", text) if "\u200c" in text or "\u034f" in text else text)


def _script(match: re.Match[str]) -> str:
    """Spell a subscript or a superscript."""
    text, previous = unescape(match[2]), match.string[match.start() - 1 : match.start()]
    if match[1] == "p":
        return escape(_raised(text, previous), quote=False)
    return f"_{match[2]}" if previous.isdigit() and text[:1].isdigit() else match[2]


def _raised(text: str, previous: str) -> str:
    """Keep a power a power, and a footnote's mark apart from a number."""
    mark = text.strip()
    if _POWER.fullmatch(mark):
        return text.translate(_RAISED)
    if "," in mark and previous.isdigit():
        return f"[{mark}]"
    if not mark or not previous.strip() or _JOINS_ITS_WORD.fullmatch(mark):
        return text
    return text.replace(mark, f"^{mark}" if len(mark) == 1 else f"^({mark})")


def _said_by_pictures(html: str, words: str) -> list[str]:
    """Return the hover texts that are sentences. With no other words, any text of a picture."""
    said = []
    for picture in _PICTURE.findall(html):
        given = dict(_ATTRIBUTE.findall(picture))
        title, alt = (tidy(unescape(given.get(name, ""))) for name in ("title", "alt"))
        if words:
            said.append(title if _SENTENCE.fullmatch(title) else "")
        else:
            said.append(alt if not title or _FILE_NAME.fullmatch(title) else title)
    return [
        text for text in dict.fromkeys(said) if not (text in words or _FILE_NAME.fullmatch(text))
    ]
