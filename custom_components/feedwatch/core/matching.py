"""The rules that pair a document's items with remembered ones, in the order of docs/identity.md.

They go from the surest evidence down. What stays unpaired is new: when in doubt, a repeat is
better than a loss.
"""

from .fingerprint import Fingerprint
from .pairs import Pairs, Trait
from .settings import IdentifyBy

CHOSEN: dict[IdentifyBy, Trait] = {
    IdentifyBy.AUTO: lambda item: None,
    IdentifyBy.GUID: lambda item: item.guid,
    IdentifyBy.LINK: lambda item: item.link,
    IdentifyBy.TITLE: lambda item: item.title,
    IdentifyBy.CONTENT: lambda item: (item.title or item.text) and (item.title, item.text),
}


def match(pairs: Pairs, identify_by: IdentifyBy, *, read_anew: bool) -> None:
    """Pair all that can be paired. `read_anew` says that the same bytes may now read otherwise."""
    _same_in_all_traits(pairs)
    _same_chosen_trait(pairs, CHOSEN[identify_by])
    _same_but_for_the_date(pairs)
    _same_guid(pairs)
    _same_link_with_no_guid_of_its_own(pairs)
    _one_trait_edited_with_no_guid_of_its_own(pairs)
    _same_but_for_the_guid(pairs)
    _all_guids_changed(pairs)
    if read_anew:
        _same_link_read_anew(pairs)


def _same_in_all_traits(pairs: Pairs) -> None:
    pairs.settle(pairs.sharing(lambda item: item))


def _same_chosen_trait(pairs: Pairs, chosen: Trait) -> None:
    """The user's choice is final for the items that have that trait."""
    pairs.settle(pairs.sharing(chosen))
    pairs.open = [item for item in pairs.open if not chosen(item)]


def _same_but_for_the_date(pairs: Pairs) -> None:
    """Some feeds date every item with the time of the request."""
    pairs.settle(pairs.alone_in_sharing(lambda item: item._replace(date=0), pairs.known))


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

    def has_more_in_common(new: Fingerprint, old: Fingerprint) -> bool:
        return _same(new.title, old.title) or _same(new.text, old.text) or _same(new.date, old.date)

    if pairs.has_several:
        found = pairs.alone_in_sharing(_guid_and_link, pairs.present)
        pairs.settle((new, old) for new, old in found if has_more_in_common(new, old.fingerprint))


def _one_trait_edited_with_no_guid_of_its_own(pairs: Pairs) -> None:
    """An item that was just there has another text, another title or another link."""
    for rest in (
        lambda item: item.title and item._replace(text=0),
        lambda item: item.text and item._replace(title=0),
        lambda item: item.title and (item.text or item.date) and item._replace(link=0),
    ):
        pairs.settle(pairs.alone_in_sharing(rest, pairs.present))


def _same_but_for_the_guid(pairs: Pairs) -> None:
    """Only with a date: an undated item may simply recur."""
    pairs.settle(
        pairs.alone_in_sharing(lambda item: item.date and item._replace(guid=0), pairs.known)
    )


def _all_guids_changed(pairs: Pairs) -> None:
    """A feed has moved to new software. That takes two witnesses, for one item may just recur."""
    guids = {old.fingerprint.guid for old in pairs.present} - {0}
    if any(item.guid in guids for item in pairs.document):
        return
    for rest in (
        lambda item: item._replace(guid=0),
        lambda item: (
            (item.date or (item.link and pairs.has_several)) and (item.link, item.title, item.date)
        ),
        lambda item: item.date and item.title and (item.title, item.text, item.date),
    ):
        found = pairs.alone_in_sharing(rest, pairs.known)
        if len(found) + len(pairs.keys) > 1:
            pairs.settle(found)


def _same_link_read_anew(pairs: Pairs) -> None:
    """Another encoding changes title and text at once, and better reading may find a date."""
    if pairs.has_several:
        pairs.settle(pairs.alone_in_sharing(_guid_and_link, pairs.present))


def _guid_and_link(item: Fingerprint) -> object:
    return item.link and (item.guid, item.link)


def _same(one: int, other: int) -> bool:
    return one == other != 0
