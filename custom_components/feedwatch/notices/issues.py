"""Raises and clears the repairs."""

from collections.abc import Container, Sequence
from enum import StrEnum

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from .lists import as_list
from .messages import all_as_markdown


class Issue(StrEnum):
    """The kinds of repair, by translation key."""

    FEED_FAILING = "feed_failing"
    FEED_AUTH = "feed_auth"
    FEED_GONE = "feed_gone"
    FEED_DUPLICATE = "feed_duplicate"
    LIST_NOT_FOUND = "list_not_found"
    FEED_REBUILT = "feed_rebuilt"
    SLOW_ALERTS = "slow_alerts"
    MISSING_FIELD = "missing_field"
    BACKLOG_OVERFLOW = "backlog_overflow"
    INBOX_OVERFLOW = "inbox_overflow"
    INBOX_UNMATCHED = "inbox_unmatched"
    INBOX_LOST = "inbox_lost"
    DELIVERY_FAILED = "delivery_failed"
    STORAGE_NOT_WRITABLE = "storage_not_writable"
    STORAGE_UNREADABLE = "storage_unreadable"
    STORAGE_CORRUPT = "storage_corrupt"
    STORAGE_SALVAGED = "storage_salvaged"
    STORAGE_DAMAGED_ROWS = "storage_damaged_rows"
    STORAGE_LOST = "storage_lost"
    IMPORT_FAILED = "import_failed"
    COPY_FEEDREADER = "copy_feedreader"


# These report a loss, which nothing would show again after a restart, until it is confirmed.
_NOTICES = {
    Issue.FEED_REBUILT,
    Issue.INBOX_OVERFLOW,
    Issue.INBOX_UNMATCHED,
    Issue.INBOX_LOST,
    Issue.STORAGE_CORRUPT,
    Issue.STORAGE_SALVAGED,
    Issue.STORAGE_LOST,
}
_PERSISTENT = {*_NOTICES, Issue.BACKLOG_OVERFLOW}
_FIXABLE = {
    *_NOTICES,
    Issue.FEED_AUTH,
    Issue.LIST_NOT_FOUND,
    Issue.SLOW_ALERTS,
    Issue.DELIVERY_FAILED,
    Issue.COPY_FEEDREADER,
}
_WARNINGS = {
    Issue.SLOW_ALERTS,
    Issue.MISSING_FIELD,
    Issue.IMPORT_FAILED,
    Issue.FEED_FAILING,
    Issue.FEED_DUPLICATE,
    Issue.FEED_REBUILT,
    Issue.COPY_FEEDREADER,
}
ABOUT_POLLS = (
    Issue.LIST_NOT_FOUND,
    Issue.FEED_AUTH,
    Issue.FEED_GONE,
    Issue.FEED_DUPLICATE,
    Issue.FEED_FAILING,
)
_ABOUT_A_FEED = {*ABOUT_POLLS, Issue.SLOW_ALERTS, Issue.FEED_REBUILT, Issue.BACKLOG_OVERFLOW}


def _issue_id(kind: Issue, subject: str) -> str:
    return f"{kind}_{subject}" if subject else str(kind)


@callback
def raise_issue(
    hass: HomeAssistant,
    kind: Issue,
    subject: str = "",
    *,
    count: int = 0,
    lines: Sequence[str] = (),
    **texts: object,
) -> None:
    """Raise or update the repair of this kind about a feed, an automation or a file."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        _issue_id(kind, subject),
        data={"kind": str(kind), "subject": subject, "count": count},
        is_fixable=kind in _FIXABLE,
        is_persistent=kind in _PERSISTENT,
        severity=ir.IssueSeverity.WARNING if kind in _WARNINGS else ir.IssueSeverity.ERROR,
        translation_key=str(kind),
        # A repair's title is plain text, and the rest is Markdown.
        translation_placeholders=all_as_markdown(texts)
        | {"title": str(texts.get("name", "")), "count": str(count)}
        | ({"list": as_list(lines)} if lines else {}),
    )


@callback
def count_loss(hass: HomeAssistant, kind: Issue, subject: str, name: str, lost: int) -> None:
    """Report items that were given up, on top of those that the repair already counts."""
    issue = ir.async_get(hass).async_get_issue(DOMAIN, _issue_id(kind, subject))
    earlier = int(((issue and issue.data) or {}).get("count") or 0)
    raise_issue(hass, kind, subject, name=name, count=earlier + lost)


@callback
def clear_issue(hass: HomeAssistant, kind: Issue, subject: str = "") -> None:
    """Take a repair away, if it is there."""
    ir.async_delete_issue(hass, DOMAIN, _issue_id(kind, subject))


@callback
def clear_issues_of_other_feeds(hass: HomeAssistant, feed_ids: Container[str]) -> None:
    """Take away the repairs about feeds that are no longer there."""
    for issue in our_issues(hass):
        data = issue.data or {}
        subject = data.get("subject")
        if data.get("kind") in _ABOUT_A_FEED and subject and subject not in feed_ids:
            ir.async_delete_issue(hass, DOMAIN, issue.issue_id)


def our_issues(hass: HomeAssistant) -> list[ir.IssueEntry]:
    """All of Feedwatch's repairs."""
    return [issue for issue in ir.async_get(hass).issues.values() if issue.domain == DOMAIN]
