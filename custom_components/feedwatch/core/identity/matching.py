"""The rules that pair a document's items with remembered ones: see docs/identity-rules.md.

They go from the surest evidence down. What stays unpaired is new: when in doubt, a repeat is
better than a loss.
"""

from collections import Counter

from ..settings import IdentifyBy
from .fingerprint import Fingerprint
from .pairs import Pairs, Trait

CHOSEN: dict[IdentifyBy, Trait] = {
    IdentifyBy.AUTO: lambda item: None,
    IdentifyBy.GUID: lambda item: item.guid,
    IdentifyBy.LINK: lambda item: item.link,
    IdentifyBy.TITLE: lambda item: item.title,
    IdentifyBy.CONTENT: lambda item: (item.title or item.text) and (item.title, item.text),
}
_STORY: tuple[Trait, ...] = (
    lambda item: item.link and item.text and (item.link, item.text),
    lambda item: item.link and item.date and (item.link, item.title, item.date),
)
"""What shows that two listings under one link are one story."""
_DAY = 86400
_RECURRENCE_SECONDS = 1.5 * _DAY


def match(
    pairs: Pairs, identify_by: IdentifyBy, *, read_anew: bool, new_list: bool = False
) -> None:
    """Pair all that can be paired. `read_anew` says that the same bytes may now read otherwise."""
    _same_in_all_traits(pairs)
    _same_chosen_trait(pairs, CHOSEN[identify_by])
    _same_but_for_the_date(pairs)
    _same_guid(pairs)
    _same_link_with_no_guid_of_its_own(pairs)
    _one_trait_edited_with_no_guid_of_its_own(pairs)
    _same_but_for_a_session_id(pairs)
    _same_story_under_another_number(pairs)
    _same_words_and_date(pairs)
    _all_guids_changed(pairs)
    _moved_to_another_host(pairs)
    if read_anew:
        _same_link_read_anew(pairs)
    if new_list:
        _same_link_or_title_in_a_new_list(pairs)
    _listed_twice(pairs)
    _listed_again_with_another_date(pairs)


def _same_in_all_traits(pairs: Pairs) -> None:
    pairs.settle(pairs.sharing(lambda item: item.traits))


def _same_chosen_trait(pairs: Pairs, chosen: Trait) -> None:
    """The user's choice is final for the items that have that trait."""
    pairs.settle(pairs.sharing(chosen))
    pairs.open = [item for item in pairs.open if not chosen(item)]


def _same_but_for_the_date(pairs: Pairs) -> None:
    """Some feeds date every item with the time of the request.

    But a notice that had left, and is back days later, recurs unless its own GUID denies that.
    """

    def recurs(new: Fingerprint, old: Fingerprint) -> bool:
        is_later = old.date != 0 and new.date - old.date > _RECURRENCE_SECONDS
        others = (item.fingerprint for item in pairs.present)
        return is_later and (not new.guid or any(item.guid == new.guid for item in others))

    pairs.settle(pairs.alone_in_sharing(_all_but_the_date, pairs.present))
    latest = {_all_but_the_date(old.fingerprint): old for old in reversed(pairs.known)}
    found = pairs.alone_in_sharing(_all_but_the_date, list(latest.values()))
    pairs.settle((new, old) for new, old in found if not recurs(new, old.fingerprint))


def _same_guid(pairs: Pairs) -> None:
    """A feed may reuse a GUID. That shows only when nothing else is left of the item."""

    def has_more_in_common(new: Fingerprint, old: Fingerprint) -> bool:
        return (
            new.link == old.link
            or new.title == old.title
            or _same(new.text, old.text)
            or (pairs.has_several and _same(new.date, old.date))
        )

    found = pairs.alone_in_sharing(lambda item: item.guid, pairs.known)
    pairs.settle((new, old) for new, old in found if has_more_in_common(new, old.fingerprint))


def _same_link_with_no_guid_of_its_own(pairs: Pairs) -> None:
    """An edit of an item that was just there, which leaves its title, text or date."""
    if pairs.has_several:
        found = pairs.alone_in_sharing(_guid_and_link, pairs.present)
        pairs.settle((new, old) for new, old in found if _is_alike(new, old.fingerprint))


def _one_trait_edited_with_no_guid_of_its_own(pairs: Pairs) -> None:
    """An item that was just there has another text, another title or another link."""
    for rest in (
        lambda item: item.title and (item.guid, item.link, item.title, item.date),
        lambda item: item.text and (item.guid, item.link, item.text, item.date),
        lambda item: (
            item.title
            and (item.text or item.date)
            and (item.guid, item.title, item.text, item.date)
        ),
    ):
        pairs.settle(pairs.alone_in_sharing(rest, pairs.present))


def _same_but_for_a_session_id(pairs: Pairs) -> None:
    """Forums put one in every address. Among several items, the rest shows itself to be unique."""

    def is_same(new: Fingerprint, old: Fingerprint) -> bool:
        if (new.guid, new.link) == (old.guid, old.link):
            return False
        if pairs.has_several:
            return _is_alike(new, old)
        return (new.title, new.date) == (old.title, old.date)

    found = pairs.alone_in_sharing(lambda item: (item.plain, item.number), pairs.known)
    pairs.settle((new, old) for new, old in found if is_same(new, old.fingerprint))


def _same_story_under_another_number(pairs: Pairs) -> None:
    """The BBC ends a GUID with the story's place on its page, and a story moves."""
    if not _numbers_its_stories(pairs):
        return
    found = pairs.alone_in_sharing(lambda item: item.link, pairs.known)
    found = [(new, old) for new, old in found if _is_alike(new, old.fingerprint)]
    for trait in _STORY:
        found += pairs.sharing(trait)
    pairs.settle((new, old) for new, old in found if _is_renumbered(new, old.fingerprint))


def _same_words_and_date(pairs: Pairs) -> None:
    """Google News changes some GUIDs, and their links with them. An undated item may just recur."""
    for rest in (
        lambda item: item.date and (item.link, item.title, item.text, item.date),
        lambda item: item.date and item.title and item.text and (item.title, item.text, item.date),
    ):
        pairs.settle(pairs.alone_in_sharing(rest, pairs.known))


def _all_guids_changed(pairs: Pairs) -> None:
    """A feed has moved to new software. That takes two witnesses, for one item may just recur."""
    guids = {old.fingerprint.guid for old in pairs.present} - {0}
    if any(item.guid in guids for item in pairs.document):
        return
    for rest in (
        lambda item: (item.link, item.title, item.text, item.date),
        lambda item: (
            (item.date or (item.link and pairs.has_several)) and (item.link, item.title, item.date)
        ),
        lambda item: item.date and item.title and (item.title, item.text, item.date),
    ):
        found = pairs.alone_in_sharing(rest, pairs.known)
        if len(found) + len(pairs.keys) > 1:
            pairs.settle(found)


def _moved_to_another_host(pairs: Pairs) -> None:
    """A podcast's new host gives the episodes its own GUIDs, files and footer, and maybe its zone.

    That takes two witnesses, and more than the items that have stayed as they were.
    """
    found = pairs.alone_in_sharing(
        lambda item: item.title and item.date and (item.title, item.date), pairs.known
    )
    shifted = [
        (new, old)
        for new, old in pairs.alone_in_sharing(lambda item: item.date and item.title, pairs.known)
        if 0 < abs(new.date - old.fingerprint.date) < _DAY
    ]
    # Bulletins recur under their titles too, but then all of them are recent.
    if (dates := [new.date for new, _ in shifted]) and max(dates) - min(dates) >= _DAY:
        found += shifted
    before = {(old.fingerprint.guid, old.fingerprint.link) for old in pairs.known}
    stayed = sum((item.guid, item.link) in before for item in pairs.keys)
    if len(found) + len(pairs.keys) - stayed > max(stayed, 1):
        pairs.settle(found)


def _same_link_read_anew(pairs: Pairs) -> None:
    """Another encoding changes title and text at once, and better reading may find a date."""
    if pairs.has_several:
        pairs.settle(pairs.alone_in_sharing(_guid_and_link, pairs.present))


def _same_link_or_title_in_a_new_list(pairs: Pairs) -> None:
    """A page's new design may change all but the link or the title of a row."""
    for trait in (lambda item: item.link, lambda item: item.title):
        pairs.settle(pairs.alone_in_sharing(trait, pairs.present))


def _listed_twice(pairs: Pairs) -> None:
    """The BBC lists a story once for each place that it has on its page."""
    if not _numbers_its_stories(pairs):
        return
    for trait in _STORY:
        first = {trait(item): item for item in reversed([*pairs.keys, *pairs.open])}
        found = ((new, first[value]) for new in pairs.open if (value := trait(new)))
        pairs.join({new: other for new, other in found if _is_renumbered(new, other)})


def _listed_again_with_another_date(pairs: Pairs) -> None:
    """A GUID that belongs to one link, title and text is one item, however often it is listed."""
    if not pairs.open:
        return
    first = {_all_but_the_date(item): item for item in reversed([*pairs.keys, *pairs.open])}
    stories = Counter(item.guid for item in first.values())
    found = ((new, first[_all_but_the_date(new)]) for new in pairs.open if new.guid)
    pairs.join({new: other for new, other in found if new != other and stories[new.guid] == 1})


def _numbers_its_stories(pairs: Pairs) -> bool:
    """Days, posts and versions are numbered too, but from 1, and mostly on a single page."""
    if not pairs.open:
        return False
    items = (*pairs.document, *(old.fingerprint for old in pairs.present))
    numbered = [item for item in items if item.number is not None]
    return len({item.link for item in numbered}) > 1 and any(item.number == 0 for item in numbered)


def _is_renumbered(new: Fingerprint, old: Fingerprint) -> bool:
    """Of an item that release 1.0 remembered, the number is not known."""
    return new.number not in (None, old.number) and (old.number is None or new.plain == old.plain)


def _is_alike(new: Fingerprint, old: Fingerprint) -> bool:
    return _same(new.title, old.title) or _same(new.text, old.text) or _same(new.date, old.date)


def _all_but_the_date(item: Fingerprint) -> object:
    return item.guid, item.link, item.title, item.text


def _guid_and_link(item: Fingerprint) -> object:
    return item.link and (item.guid, item.link)


def _same(item: int, other: int) -> bool:
    return item == other != 0
