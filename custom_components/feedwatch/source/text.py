"""Plain text, fit for a notification or for speech. This module loads no parser."""

import html
import re

CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
"""What neither XML nor JSON may hold."""

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
# Text that is labelled Latin-1 has Windows' quotes and dashes in place of control characters.
_WINDOWS = {chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_ENTITY = re.compile(r"&#?\w{1,32};")
_SURROGATE_PAIR = re.compile(
    r"&#(5[56]\d{3}|xd[89ab][\da-f]{2});&#(5[67]\d{3}|xd[c-f][\da-f]{2});", re.I | re.A
)


def tidy(text: str) -> str:
    """Return one paragraph a line, without what cannot be shown or stored."""
    if text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    if text.replace("\n", "").isprintable():
        return "\n".join(filter(None, map(tidy, text.split("\n"))))
    lines = _UNPRINTABLE.sub(lambda odd: _WINDOWS.get(odd[0], ""), text).splitlines()
    return "\n".join(words for line in lines if (words := " ".join(line.split())))


def repaired(text: str) -> str:
    """Undo the reading of UTF-8 as Latin-1, by a publisher or by a wrong label."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def unescape(text: str) -> str:
    """Resolve only references that end in a semicolon, which spares `?a=1&copy=2`."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), join_surrogates(text))


def join_surrogates(markup: str) -> str:
    """Replace an emoji that was escaped as its two UTF-16 halves by the emoji."""

    def join(match: re.Match[str]) -> str:
        halves = "".join(chr(int(half.lower().replace("x", "0x"), 0)) for half in match.groups())
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    return _SURROGATE_PAIR.sub(join, markup)


def shorten(text: str, limit: int) -> str:
    """Cut text to `limit` characters, at the end of a word if one is near."""
    if len(text) <= limit:
        return text
    end = max(text.rfind(" ", 0, limit), text.rfind("\n", 0, limit))
    return f"{text[: end if end > limit * 0.8 else limit - 1].rstrip()}…"


def one_line(text: str, limit: int) -> str:
    """Return text on a single line of at most `limit` characters."""
    return shorten(tidy(text[: limit * 4]).replace("\n", " "), limit)
