"""The repairs about files and rows that cannot be read."""

from collections import Counter
from collections.abc import Collection

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError

from ..const import DOMAIN, LOGGER
from ..notices.issues import Issue, raise_issue
from .damage import DamagedRow
from .salvage import MARK_TABLES, Losses

# What is lost of these is counted as items or marks, or is worked out again.
_NOT_LISTED = {
    *("bodies", "words", "sqlite_sequence", "selections", "matches", "changed_items"),
    *MARK_TABLES,
}


def unreadable(hass: HomeAssistant, name: str, error: Exception) -> ConfigEntryError:
    """Report a file that is left as it is, and return the error that ends the set-up."""
    LOGGER.error("Cannot read %s, so it is left as it is: %s", name, error)
    raise_issue(hass, Issue.STORAGE_UNREADABLE, name, file=name, error=error)
    return ConfigEntryError(translation_domain=DOMAIN, translation_key="storage_unreadable")


def report_corrupt(
    hass: HomeAssistant, name: str, aside: str, losses: Losses | None = None
) -> None:
    """Report a corrupt file, with the losses if anything was carried over from it."""
    LOGGER.error("%s is corrupt and was renamed to %s", name, aside)
    if losses is None:
        raise_issue(hass, Issue.STORAGE_CORRUPT, name, file=name, aside=aside)
        return
    lost = {table: "?" if rows is None else str(rows) for table, rows in losses.by_table.items()}
    raise_issue(
        hass,
        Issue.STORAGE_SALVAGED,
        aside,
        aside=aside,
        items=lost.pop("items"),
        saved="?" if losses.saved_items is None else losses.saved_items,
        marks="?" if losses.has_lost_marks else 0,
        passwords=lost.pop("app_passwords", 0),
        deliveries=lost.pop("deliveries"),
        waiting=lost.pop("waiting"),
        other=", ".join(
            f"{table} ({rows})"
            for table, rows in sorted(lost.items())
            if rows != "0" and table not in _NOT_LISTED
        )
        or 0,
    )


def report_damaged_rows(hass: HomeAssistant, rows: Collection[DamagedRow]) -> None:
    """Report all rows that have been passed over since the start."""
    counts = Counter(table for table, _ in rows)
    raise_issue(
        hass,
        Issue.STORAGE_DAMAGED_ROWS,
        items=counts.pop("items", 0) + counts.pop("bodies", 0),
        deliveries=counts.pop("deliveries", 0),
        waiting=counts.pop("news", 0) + counts.pop("waiting", 0),
        other=", ".join(f"{table} ({count})" for table, count in sorted(counts.items())) or 0,
    )
