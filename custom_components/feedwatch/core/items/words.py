"""Finding words and phrases in an item's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from .models import Item

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: no space shows where a word ends.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# Accents and the vowel signs of Hebrew, Arabic and Indic scripts are part of a word; \w omits them.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = f"(?:[^\\W{_UNSPACED}]|[{_MARKS}])"
_WORD = re.compile(f"{_LETTER}+")


def fold(text: str) -> str:
    """Text in the form in which it is compared: one letter case, and single spaces."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def _texts(item: Item) -> Iterator[str]:
    yield from (item.title, item.summary, item.author, *item.categories)
    for _, value in item.fields:
        yield from (value,) if isinstance(value, str) else value


def text_of(item: Item) -> str:
    """What filters look at. Each part has its line, so a phrase cannot run into the next."""
    return "\n".join(map(fold, _texts(item)))


def vocabulary(item: Item) -> str:
    """What a search looks at: each word of an item once, with those of its whole text."""
    return " ".join(dict.fromkeys(f"{text_of(item)} {fold(item.content)}".split()))


@lru_cache(maxsize=1024)
def _pattern(term: str) -> re.Pattern[str]:
    parts = [re.escape(part) for part in term.split("*") if part]
    # Atomic groups keep many wildcards from trying every way to share a word between them.
    middle = "".join(rf"(?>\S*?{part})" for part in parts[1:-1])
    last = rf"\S*?{parts[-1]}" if len(parts) > 1 else ""
    before = f"(?<!{_LETTER})" if _WORD.match(term[0]) else ""
    after = f"(?!{_LETTER})" if _WORD.match(term[-1]) else ""
    return re.compile(before + "".join(parts[:1]) + middle + last + after)


class Terms:
    """Words and phrases, of which a text must hold one."""

    def __init__(self, terms: Iterable[str]) -> None:
        folded = set(filter(None, map(fold, terms)))
        self._words = {term for term in folded if _WORD.fullmatch(term)}
        # Patterns are slow, so each is tried only on a text that holds its longest plain part.
        self._others = [(max(term.split("*"), key=len), term) for term in folded - self._words]

    def __bool__(self) -> bool:
        return bool(self._words or self._others)

    def occur_in(self, text: str) -> bool:
        """Whether folded text holds one of the terms."""
        if self._words and not self._words.isdisjoint(_WORD.findall(text)):
            return True
        return any(_pattern(term).search(text) for part, term in self._others if part in text)
