"""The words that let an item through or keep it out."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .models import Item

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: no space shows where a word ends.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# Accents and the vowel signs of Hebrew, Arabic and Indic scripts are part of a word; \w omits them.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = f"(?:[^\\W{_UNSPACED}]|[{_MARKS}])"
_IS_LETTER = re.compile(_LETTER).match


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def _term_pattern(term: str) -> str:
    parts = [re.escape(part) for part in term.split("*") if part]
    # Atomic groups keep many wildcards from trying every way to share a word between them.
    middle = "".join(rf"(?>\S*?{part})" for part in parts[1:-1])
    last = rf"\S*?{parts[-1]}" if len(parts) > 1 else ""
    before = f"(?<!{_LETTER})" if _IS_LETTER(term[0]) else ""
    after = f"(?!{_LETTER})" if _IS_LETTER(term[-1]) else ""
    return before + "".join(parts[:1]) + middle + last + after


@lru_cache(maxsize=256)
def _pattern(terms: tuple[str, ...]) -> re.Pattern[str] | None:
    folded = [term for term in map(_fold, terms) if term]
    return re.compile("|".join(map(_term_pattern, folded))) if folded else None


def _texts(item: Item) -> Iterable[str]:
    yield from (item.title, item.summary, item.author, *item.categories)
    for _, value in item.fields:
        yield from (value,) if isinstance(value, str) else value


def _text(item: Item) -> str:
    # Folding leaves no line break, so a phrase cannot run from one part into the next.
    return "\n".join(map(_fold, _texts(item)))


def passes(item: Item, include: tuple[str, ...], exclude: tuple[str, ...]) -> bool:
    """Whether the item holds one of `include`, if there are any, and none of `exclude`."""
    wanted, unwanted = _pattern(include), _pattern(exclude)
    if wanted is None and unwanted is None:
        return True
    text = _text(item)
    if unwanted and unwanted.search(text):
        return False
    return wanted is None or wanted.search(text) is not None


def mentions(item: Item, search: str) -> bool:
    """Whether every word of a search occurs in the item, also as part of a longer word."""
    text = _text(item)
    return all(word in text for word in _fold(search).split())


def is_too_old(item: Item, now: float, max_age_hours: float | None) -> bool:
    """Whether the item is past the age limit. An undated one never is."""
    if max_age_hours is None or item.date is None:
        return False
    return now - item.date > max_age_hours * 3600
