"""Bytes as text, by the labels that a server and a document give them."""

import codecs
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message

# XML's declaration or a page's `meta`. After a feed's start, one is only quoted.
_OWN_LABEL = re.compile(
    rb"""<(?:\?xml|meta)\s[^<>]{0,200}?(?:encoding|charset)\s*=\s*["']?(?P<label>[\w.:-]{1,40})"""
    rb"|<(?:\w{1,20}:)?(?:rss|feed|rdf|opml)[\s>]|\A\s*+(?P<json>\{)",
    re.IGNORECASE,
)
# What browsers take a label to mean. UTF-8 goes before an encoding that accepts nearly any bytes.
_MEANINGS = {
    **dict.fromkeys(("big5", "cn-big5"), ("big5hkscs", "cp950")),
    **dict.fromkeys(("euc_kr", "ks_c_5601-1989", "windows-949"), ("cp949",)),
    **dict.fromkeys(("gb2312", "gb_2312", "gb_2312-80", "gbk"), ("gb18030",)),
    "cp1252": ("utf-8", "cp1252"),
    "euc_jp": ("euc_jis_2004",),
    "shift_jis": ("utf-8", "cp932"),
}


@dataclass(frozen=True, slots=True)
class Encoded:
    """A document whose markup is ASCII, with the encodings to try for its text."""

    data: bytes
    encodings: tuple[str, ...]

    @classmethod
    def of(cls, body: bytes, content_type: str, chosen: str | None = None) -> Encoded:
        """Take a body as it was served."""
        if (marked := json.detect_encoding(body)) != "utf-8":
            return cls(body.decode(marked, "replace").encode(), ("utf-8",))
        if meant := _meaning(chosen or ""):
            return cls(body, (next((name for name in meant if name != "utf-8"), "utf-8"),))
        header = Message()
        header["Content-Type"] = content_type
        labels = [header.get_content_charset("")]
        if (own := _OWN_LABEL.search(body, 0, 2**18)) and own["label"]:
            labels.append(own["label"].decode())
        elif own and own["json"]:
            labels.insert(0, "utf-8")
        claimed = [name for label in labels for name in _meaning(label)]
        return cls(body, (*claimed, "utf-8", "cp1252", "iso-8859-2"))

    def text(self, part: bytes | None = None) -> str:
        """Decode the document, or one item of it, so that a stray byte garbles no other."""
        data = self.data if part is None else part
        for name in self.encodings[:-1]:
            with suppress(UnicodeError):
                return data.decode(name)
        return data.decode(self.encodings[-1], "replace")


def is_known(label: str) -> bool:
    """Tell whether a label names an encoding that can be chosen. UTF-16 needs no choosing."""
    return bool(_meaning(label))


def _meaning(label: str) -> tuple[str, ...]:
    """Return nothing for a label that the markup disproves, like .NET's habitual `utf-16`."""
    if (label := label.strip().lower().removeprefix("x-")) in _MEANINGS:
        return _MEANINGS[label]
    try:
        name = codecs.lookup(label).name
        fits = b"<a>+-\\n.".decode(name, "replace") == "<a>+-\\n."
    except LookupError, ValueError:
        return ()
    return _MEANINGS.get(name, (name,)) if fits else ()
