"""When an article no longer belongs to its item."""

from .models import Item


def is_rewritten(old: Item, new: Item) -> bool:
    """Whether the publisher has put another story in an item's place, and not only mended it."""
    is_retitled = old.known_title != new.known_title
    return is_retitled and (old.text_digest, old.link) != (new.text_digest, new.link)
