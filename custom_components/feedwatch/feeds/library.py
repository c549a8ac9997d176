"""Moved."""

from ..core.items.query import Cursor, ItemQuery
from ..library.library import ACTIVITY_DAYS, Library
from ..storage.queries import LibraryItem

__all__ = ["ACTIVITY_DAYS", "Cursor", "ItemQuery", "Library", "LibraryItem"]
