"""What an offer costs now: the amount beside a currency, but no former price, saving or postage."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple


class Price(NamedTuple):
    """An amount, with the ISO 4217 code of its currency where the text settles it."""

    amount: float
    currency: str | None


class _Mention(NamedTuple):
    price: Price
    start: int
    end: int


# Codes that are also common words or names, such as PHP, COP and TRY, are left out.
_CODES = (
    "AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|CZK|DKK|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR"
    "|NOK|NZD|PLN|RON|RUB|SEK|SGD|THB|TWD|UAH|USD|VND|ZAR"
)
_SIGNS: dict[str, str | None] = {
    **dict.fromkeys(("€", "eur", "euro", "euros"), "EUR"),
    **dict.fromkeys(("$", "dollar", "dollars", "dólares", "¥", "元", "kr", "kr.", "rs.", "rs")),
    "us$": "USD",
    "us $": "USD",
    "c$": "CAD",
    "ca$": "CAD",
    "a$": "AUD",
    "au$": "AUD",
    "nz$": "NZD",
    "hk$": "HKD",
    "s$": "SGD",
    "mx$": "MXN",
    "nt$": "TWD",
    "r$": "BRL",
    "£": "GBP",
    "sfr.": "CHF",
    "franken": "CHF",
    "zł": "PLN",
    "kč": "CZK",
    "円": "JPY",
    "₽": "RUB",
    "руб": "RUB",  # noqa: RUF001
    "₴": "UAH",
    "грн": "UAH",
    "₹": "INR",
    "₩": "KRW",
    "₺": "TRY",
    "₪": "ILS",
    "฿": "THB",
    "₱": "PHP",
    "₫": "VND",
}
_LETTER = "[a-zA-ZÀ-ž\u0400-\u04ff]"
_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_CURRENCY = re.compile(
    rf"(?:(?<!{_LETTER})(?:(?P<code>{_CODES})(?: ?\$)?|(?ai:{_SIGN}|Kč))|[$€£])(?!{_LETTER})"
)
_NUMBERS = re.compile(r"[0-9]+")
_CODE_AFTER = re.compile(rf" ?\(?({_CODES})\b")

# Three digits after a mark are thousands, unless the amount starts with 0.
_WHOLE = r"[1-9]\d{0,2}(?:(?:[.,'\u2019]\d{3}){1,3}|(?:,\d\d){1,2},\d{3})|\d{1,9}"
_CENTS = r"(?P<cents>[.,](?:\d{1,4}|[-\u2013]{1,2})|[⁰¹²³⁴-⁹]{2})?"
_FOLLOWING = re.compile(
    rf" ?(?P<whole>[1-9] \d{{3}}(?!\w)|{_WHOLE}|(?=\.\d\d)){_CENTS}(?![.,]?\d)", re.ASCII
)
_PRECEDING = re.compile(
    rf"(?<![\w.,])(?!(?<=[a-zA-Z]-)\d+ \d)(?P<whole>[1-9]\d{{0,2}}(?: \d{{3}}){{1,2}}|{_WHOLE})"
    rf"{_CENTS} ?$",
    re.ASCII,
)
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789", " .,'\u2019-\u2013")
_MODEL = re.compile(r"[A-Z]\w* $")
_UNIT = re.compile(r"(?i) ?(?:[%\"€$£]|(?:[gmt]b|[cm]m|k?g|m?l|[vwx]|st(?:ück|k)|pack|pcs)\b)")
_PER_UNIT = re.compile(r"(?i) ?(?:/|per |pro |le |el )(?:l|lit(?:er|re|ro)|gal(?:lon)?|kwh)\b")

# Each group is in English, German, French, Spanish and Dutch.
_FORMER = (
    r"was|were|rrp|msrp|list(?: price)?|reg(?:ular(?:ly)?)?(?: price)?|orig(?:inal(?:ly)?)?"
    r"(?: price)?|usually|normally|previously|formerly|instead of|(?:down|reduced) from|worth"
    r"|(?:an)?statt|uvp|pvg|vgp|vorher|bisher|zuvor|war|wert(?: von)?"
    r"|au lieu de|avant|prix (?:initial|conseillé)|antes|en (?:vez|lugar) de|pvp|pvpr"
    r"|i\.?p\.?v|in plaats van|adviesprijs|normaal"
)
_SAVING = (
    r"save|saves|savings?(?: of)?|(?:discount|rebate)(?: of|(?=:))|(?:cut|down) by"
    r"|(?:drops|falls)(?: by)?"
    r"|spare|sparen(?: sie)?|spart|ersparnis|[ée]conomise[rz]|(?:réduction|remise) de"
    r"|ahorra|ahorro(?: de)?|descuento de|bespaar"
)
_THRESHOLD = (
    r"over|under|spend|(?:orders?|purchases?) of|(?:shipping|delivery) (?:on|from|at)"
    r"|(?:versand|versandkostenfrei) ab|mbw|unter|dès|moins de|menos de|boven|onder"
)
_POSTAGE = (
    r"shipping|delivery|postage|p&p|s&h|versand(?:kosten)?|vsk|porto|livraison|(?:frais )?de port"
    r"|(?:gastos de )?envío|verzendkosten|verzending"
)
_NO_PRICE_BEFORE = re.compile(
    rf"(?:\b(?:{_FORMER}|{_SAVING}|{_THRESHOLD}|zzgl)(?: (?:up to|bis zu|jusqu.à|hasta|tot))?[.:]*"
    rf"|(?:^|[,.;(|+] ?)(?:{_POSTAGE}):?|\+) ?$|(?<!\w)[-\u2212]$",
    re.IGNORECASE,
)
_NO_PRICE_AFTER = re.compile(
    r" ?(?:(?:de |d.|in )?(?:off|discount|savings?|coupon|voucher|rebate|cash ?back"
    r"|(?:(?!with|plus|and|after)[a-z]+ )?gift card|credit|cheaper|less"
    r"|rabatt|gutschein|sparen|gespart|günstiger|billiger|réduction"
    r"|remise|économies?|descuento|ahorro|korting|goedkoper)"
    rf"|(?:de |for )?(?:{_POSTAGE})(?!:? ?(?:incl|inkl|free|frei|grat|offert|kostenlos|[\d$€£]))"
    r"|[mb]n|(?<! )[kmb]|[mbt]r?illi\w+|millones|mio|mrd|crore|milj\w+)\b",
    re.IGNORECASE,
)
# A minus sign alone shows no saving: "ACME -12%" may be a share, which a rule asks about.
_PERCENT_OFF = re.compile(
    r"\d ?% ?(?:de |d.)?(?:off|discount|rabatt|reduziert|günstiger|réduction|remise|descuento|dto"
    r"|korting)\b|\b(?:save|spare|sparen sie|[ée]conomisez|ahorra|bespaar)"
    r"(?: (?:up to|bis zu|jusqu.à|hasta|tot))?(?: un)? \d\d? ?%",
    re.IGNORECASE,
)
_CURRENT = re.compile(
    r"(?:\b(?:now|jetzt|maintenant|ahora|nu)(?: (?:only|just|nur|für|for|à|a|por|voor))*:?|=) ?$",
    re.IGNORECASE,
)
_FALLS_TO = re.compile(r" ?(?:(?:down )?to|auf|à|a|voor|naar|[-=]?>|→)? ?", re.IGNORECASE)

_PRICE_FIELD = re.compile(r"(?:^|_)(?:sale_?|current_)?(?:price|preis|prix|precio|prijs)$")
_OTHER_FIELD = re.compile(r"old|list|regular|original|compare|previous|shipping|unit|min|max")
_MAX_TEXT = 2000
_NEAR = 40


def price_in(text: str) -> Price | None:
    """The price that a text asks now, if it names one."""
    text = " ".join(text[:_MAX_TEXT].split())
    mentions = [
        mention
        for mention in islice(_mentions(text), 20)
        if not _NO_PRICE_BEFORE.search(_before(text, mention.start))
        and not _NO_PRICE_AFTER.match(text, mention.end)
    ]
    for mention in mentions:
        if _CURRENT.search(_before(text, mention.start)):
            return mention.price
    for first, second in pairwise(mentions[:2]):
        # "From $129 to $89", and a former price that has lost the line through it.
        is_lower = second.price.amount < first.price.amount
        if is_lower and _FALLS_TO.fullmatch(text, first.end, second.start):
            return second.price
    return mentions[0].price if mentions else None


def mentions_money(text: str) -> bool:
    """Whether a text names a price, postage or a saving, be that an amount or a percentage."""
    text = " ".join(text[:_MAX_TEXT].split())
    return any(_mentions(text)) or _PERCENT_OFF.search(text) is not None


def stated_price(fields: Iterable[tuple[str, str]]) -> Price | None:
    """The price in a feed's own element, such as `g_price`, which needs no currency beside it."""
    first = dict(reversed(list(fields)))
    names = [name for name in reversed(first) if _PRICE_FIELD.search(name)]
    currency = next((value for name, value in first.items() if name.endswith("currency")), "")
    code = currency.upper() if re.fullmatch("[A-Za-z]{3}", currency) else None
    for name in sorted(names, key=lambda name: "sale" not in name):
        text = first[name]
        bare = _PRECEDING.fullmatch(text)
        price = Price(_amount(bare), None) if bare else price_in(text)
        if price and not _OTHER_FIELD.search(name):
            return Price(price.amount, price.currency or code)
    return None


def _before(text: str, position: int) -> str:
    return text[max(position - _NEAR, 0) : position]


def _mentions(text: str) -> Iterator[_Mention]:
    """Yield each amount that stands beside a currency."""
    taken = 0
    # Few texts name a price, and looking only beside their numbers shows that sooner.
    near = (text[max(run.start() - 10, 0) : run.end() + 12] for run in _NUMBERS.finditer(text))
    for sign in _CURRENCY.finditer(text) if any(map(_CURRENCY.search, near)) else ():
        if sign.start() < taken:
            continue
        currency = sign["code"] or _SIGNS[sign[0].lower()]
        before, after = _preceding(text, taken, sign), _FOLLOWING.match(text, sign.end())
        if before and after and re.fullmatch(r"\d+€\d\d", text[before.start() : after.end()]):
            amount, start, end = float(f"{before[0]}.{after[0]}"), before.start(), after.end()
        elif after and not (before and _belongs_to_the_first(before, after)):
            amount, start, end = _amount(after, after.end()), sign.start(), after.end()
        elif before:
            amount, start, end = _amount(before, sign.end()), before.start(), sign.end()
        else:
            continue
        if not currency and (code := _CODE_AFTER.match(text, end)):
            currency, end = code[1], code.end()
        taken = end
        yield _Mention(Price(amount, currency), start, end)


def _preceding(text: str, taken: int, sign: re.Match[str]) -> re.Match[str] | None:
    """In "Pixel 9 599 €" the 9 belongs to the name, where in "à 9 599 €" it is thousands."""
    number = _PRECEDING.search(text, max(taken, sign.start() - _NEAR), sign.start())
    if number and sign[0] in ("€", "$", "£", "EUR", "CHF"):
        first, space, _ = number["whole"].partition(" ")
        if space and first != "1" and _MODEL.search(_before(text, number.start())):
            return _PRECEDING.search(text, number.start() + len(first), sign.start())
    return number


def _belongs_to_the_first(before: re.Match[str], after: re.Match[str]) -> bool:
    """Whether a currency between two numbers goes with the one before it."""
    if not after[0].startswith(" "):
        return False
    is_attached = not before[0].endswith(" ")
    return bool(is_attached or before["cents"] or _UNIT.match(after.string, after.end()))


def _amount(number: re.Match[str], end: int = 0) -> float:
    """Read an amount. Fuel and power are priced to three decimals."""
    if re.fullmatch(r"\d[.,]\d{3}", number["whole"]) and _PER_UNIT.match(number.string, end):
        return float(number["whole"].replace(",", "."))
    whole, cents = (part.translate(_DIGITS) for part in (number["whole"], number["cents"] or ""))
    return float(f"{whole}.{cents}")
