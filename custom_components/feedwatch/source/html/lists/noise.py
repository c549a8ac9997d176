"""What changes on a page though nothing is new: counters, "3 hours ago", badges and adverts."""
# ruff: noqa: RUF001

import re

from lxml.html import HtmlElement

from ..pages import remove, texts_of, words_of
from .rows import parts_of

_NUMBER = r"\d(?:[.,\s]?\d){0,12} ?[km]?\+?"
_SPAN = (
    r"(?:(?:about|over|almost|less than|etwa|environ|plus de|más de|ongeveer) )?"
    r"(?:\d{1,3} ?|(?:an?|one|a few|eine[mr]|wenigen|une?|quelques|un[oa]s?|een|enkele) )"
    r"(?:se[ckg]|min|h|std|stund|uur|uren|or[ae]|tim|d|tag|jour|giorn|w|sem|settiman|m|y|jahr|jaar"
    r"|an|año|год|сек|мин|час|дн|ден|нед|мес)[^\W\d]{0,7}\.?"
)
_TIME_OF_DAY = r"(?:,? (?:at |um |à |a las |om )?\d\d?[:h]\d\d(?: ?(?:[ap]m|uhr|uur))?)?"
_RELATIVE_TIME = (
    rf"(?:{_SPAN},? ){{1,2}}(?:ago|geleden|fa|sedan|siden|temu|назад|left|remaining)"
    rf"|(?:vor|il y a|hace|há|noch)(?: {_SPAN},?){{1,2}}|\d{{1,3}} ?(?:秒|分钟?|時間|小时|日|天)前"
    r"|just now|gerade eben|soeben|à l.instant|ahora mismo|zojuist|last (?:week|month|year)"
    rf"|(?:today|yesterday|heute|(?:vor)?gestern|aujourd.hui|hier(?=,? (?:à )?\d)|hoy|ayer"
    rf"|vandaag|gisteren|oggi|ieri){_TIME_OF_DAY}"
)
_COUNTED = (
    r"(?:views?|viewed|hits|reads|comments?|repl(?:y|ies)|likes?|points?|votes?|shares|downloads?"
    r"|reviews?|ratings?|sold|in stock|aufrufe?|zugriffe|klicks|kommentare?|antwort(?:en)?"
    r"|bewertung(?:en)?|vue?s|commentaires?|réponses?|avis|vistas|visitas|comentarios?"
    r"|respuestas?|weergaven|bekeken|reacties?|commenti|visite)"
)
_COUNTER = (
    rf"{_COUNTED} ?: ?{_NUMBER}|{_COUNTED} \({_NUMBER}\)|(?:{_NUMBER} ?|no |keine ){_COUNTED}"
    rf"|{_COUNTED} {_NUMBER}|leave a comment"
)
_NOISE = rf"(?:{_RELATIVE_TIME}|{_COUNTER})"
_BADGE = r"(?:new|neu|nouveau|nuevo|nieuw|nuovo|novo|hot|updated|aktualisiert)!?"
_SEPARATORS = r"\s|·•,:–—-"
_ANYWHERE = re.compile(rf"(?<!\w){_NOISE}(?!\w)|^\(?{_NUMBER}\)?$", re.IGNORECASE | re.MULTILINE)
_ALONE = re.compile(
    rf"[(\[{_SEPARATORS}]*(?:{_BADGE}|(?:\w+:? )?{_NOISE}|\d{{1,2}} ?(?:[smhdw]|min))"
    rf"[)\]{_SEPARATORS}]*",
    re.IGNORECASE,
)
# In a sentence, "ten years ago" and "3 points" are what the publisher has to say.
_SET_APART = re.compile(
    rf" ?[(\[](?:{_NOISE}|{_BADGE})[)\]]| [|·•–—-] {_NOISE}(?= [|·•–—-] |$)|^{_NOISE} [|·•–—-] ",
    re.IGNORECASE,
)
_MAX_ALONE = 60
_INLINE = ("a", "dd", "em", "i", "li", "small", "span")
_COUNTER_CLASS = re.compile(r"count|comment|views|hits|score|vote|likes|repl|rank|badge", re.I)
_COUNT = re.compile(rf"[(\[]?{_NUMBER}[.)\]]?")
# Shops and statistics note in a link the visit, and the place of its row.
_VISIT = re.compile(r"(?<=[?&])_(?:pos|[fs]id|ss|ga|gl)=[^&#]*&?")

_ADVERT_CLASS = re.compile(
    r"(?:^|\s)(?:is-|has-)?ads?(?:$|\s|[_-](?:slot|unit|box|banner|container|wrapper))"
    r"|[_-]-ad(?:$|\s)|(?:^|[\s_-])(?:advert(?:isement|orial|ising)?|adsbygoogle|sponsored"
    r"|werbung|native-ad)(?:$|[\s_-])",
    re.IGNORECASE,
)
_ADVERT_LABEL = re.compile(
    r"\W*(?:ad|advert(?:isement|orial)?|sponsored(?: (?:by .*|post|content|link))?|promoted"
    r"|anzeige|werbung|gesponsert|publicité|sponsorisé|publicidad|patrocinado|advertentie"
    r"|gesponsord|pubblicità)\W*",
    re.IGNORECASE,
)
_ADVERT_ADDRESS = re.compile(
    r"//(?:[^/]+\.)?(?:ads?|adserver|adclick|doubleclick|googleadservices|taboola|outbrain)\.[^/]"
)


def without_noise(text: str) -> str:
    """Return the words by which two versions of a row are compared."""
    return " ".join(re.findall(r"\w+", _ANYWHERE.sub("", text)))


def remove_noise(row: HtmlElement) -> None:
    """Take out of a row its adverts and buttons, and the noise that stands apart from its words."""
    remove(row, filter(_is_noisy_part, parts_of(row)))
    for link in row.iter("a"):
        if _VISIT.search(href := link.get("href", "")):
            link.set("href", _VISIT.sub("", href).rstrip("?&"))
    for element, side, text in texts_of(row):
        if (quiet := _quiet(text)) != text:
            setattr(element, side, quiet)


def is_advert(row: HtmlElement) -> bool:
    """Tell whether a row says that it is paid for. A row that only holds an advert is none."""
    if _has_advert_class(row):
        return True
    links = list(row.iter("a"))
    if links and all(map(_is_paid_link, links)):
        return True
    boxes = [box for box in row.iterdescendants() if _has_advert_class(box) and len(box)]
    labels = set(filter(_is_advert_label, row.itertext()))
    return bool(labels.difference(*(box.itertext() for box in boxes)))


def _is_advert_label(text: str) -> bool:
    words = text.strip()
    return 1 < len(words) < _MAX_ALONE and _ADVERT_LABEL.fullmatch(words) is not None


def _has_advert_class(element: HtmlElement) -> bool:
    return _ADVERT_CLASS.search(element.get("class", "")) is not None


def _is_paid_link(link: HtmlElement) -> bool:
    return "sponsored" in link.get("rel", "") or bool(_ADVERT_ADDRESS.search(link.get("href", "")))


def _is_noisy_part(element: HtmlElement) -> bool:
    # The button of an accordion is its title.
    is_control = element.tag in ("button", "select") and element.get("aria-expanded") is None
    return is_control or _has_advert_class(element) or _is_counter(element)


def _is_counter(element: HtmlElement) -> bool:
    """A number that only its class explains, or noise that is spread over several elements."""
    if _COUNTER_CLASS.search(element.get("class", "")) and _COUNT.fullmatch(words_of(element)):
        return True
    return element.tag in _INLINE and 0 < len(element) < 3 and _is_noise(words_of(element))


def _is_noise(words: str) -> bool:
    return len(words) <= _MAX_ALONE and _ALONE.fullmatch(words) is not None


def _quiet(text: str) -> str:
    words = " ".join(text.split())
    if not words or len(words) > 1000:
        return text
    if _is_noise(words):
        return " "
    quiet = _SET_APART.sub("", words)
    return text if quiet == words else f" {quiet} "
