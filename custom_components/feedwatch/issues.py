"""Raises and clears the repairs."""

from enum import StrEnum

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from .const import DOMAIN
from .messages import all_as_markdown


class Issue(StrEnum):
    """The kinds of repair, by translation key."""

    FEED_FAILING = "feed_failing"
    FEED_AUTH = "feed_auth"
    FEED_GONE = "feed_gone"
    FEED_REBUILT = "feed_rebuilt"
    BACKLOG_OVERFLOW = "backlog_overflow"
    INBOX_OVERFLOW = "inbox_overflow"
    DELIVERY_FAILED = "delivery_failed"
    STORAGE_NOT_WRITABLE = "storage_not_writable"
    STORAGE_UNREADABLE = "storage_unreadable"
    STORAGE_CORRUPT = "storage_corrupt"
    COPY_FEEDREADER = "copy_feedreader"


# These report a loss, which nothing would show again after a restart.
_LOSSES = {Issue.FEED_REBUILT, Issue.BACKLOG_OVERFLOW, Issue.INBOX_OVERFLOW, Issue.STORAGE_CORRUPT}
_FIXABLE = {
    Issue.FEED_AUTH,
    Issue.FEED_REBUILT,
    Issue.INBOX_OVERFLOW,
    Issue.DELIVERY_FAILED,
    Issue.STORAGE_CORRUPT,
    Issue.COPY_FEEDREADER,
}
_WARNINGS = {Issue.FEED_FAILING, Issue.FEED_REBUILT, Issue.COPY_FEEDREADER}


def _issue_id(kind: Issue, subject: str) -> str:
    return f"{kind}_{subject}" if subject else str(kind)


@callback
def raise_issue(hass: HomeAssistant, kind: Issue, subject: str = "", **texts: object) -> None:
    """Raise or update the repair of this kind about a feed, an automation or a file."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        _issue_id(kind, subject),
        data={"kind": str(kind), "subject": subject},
        is_fixable=kind in _FIXABLE,
        is_persistent=kind in _LOSSES,
        severity=ir.IssueSeverity.WARNING if kind in _WARNINGS else ir.IssueSeverity.ERROR,
        translation_key=str(kind),
        # A repair's title is plain text, and the rest is Markdown.
        translation_placeholders=all_as_markdown(texts) | {"title": str(texts.get("name", ""))},
    )


@callback
def raise_overflow(hass: HomeAssistant, kind: Issue, subject: str, name: str, lost: int) -> None:
    """Report items that were given up, on top of those that the repair already counts."""
    issue = ir.async_get(hass).async_get_issue(DOMAIN, _issue_id(kind, subject))
    earlier = int(((issue and issue.translation_placeholders) or {}).get("count", 0))
    raise_issue(hass, kind, subject, name=name, count=earlier + lost)


@callback
def clear_issue(hass: HomeAssistant, kind: Issue, subject: str = "") -> None:
    """Take a repair away, if it is there."""
    ir.async_delete_issue(hass, DOMAIN, _issue_id(kind, subject))
