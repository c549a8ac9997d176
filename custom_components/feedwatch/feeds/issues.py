"""The repairs about feeds."""

from homeassistant.core import HomeAssistant, callback

from ..core.items.pages import NO_ROWS
from ..core.schedule.state import PollState, has_failed_for_a_day
from ..notices.issues import ABOUT_POLLS, Issue, clear_issue, raise_issue
from ..notices.messages import describe
from .feed import Feed

MAX_NAMED = 10


@callback
def update_issues(hass: HomeAssistant, feed: Feed) -> None:
    """Make a feed's repairs agree with its state."""
    current = _issue_of(feed.state)
    for kind in ABOUT_POLLS:
        if kind is current:
            raise_issue(hass, kind, feed.id, name=feed.name, error=describe(feed.problem))
        else:
            clear_issue(hass, kind, feed.id)
    if not feed.summary.backlog:
        clear_issue(hass, Issue.BACKLOG_OVERFLOW, feed.id)


@callback
def report_rebuilt(hass: HomeAssistant, feeds: list[Feed]) -> None:
    """Tell of the feeds that have been polled, and have lost the record of that."""
    if names := [feed.name for feed in feeds if feed.state.last_poll_at and not feed.record.urls]:
        more = ["\N{HORIZONTAL ELLIPSIS}"] if len(names) > MAX_NAMED else []
        raise_issue(hass, Issue.FEED_REBUILT, name=", ".join(names[:MAX_NAMED] + more))


def _issue_of(state: PollState) -> Issue | None:
    if state.problem and state.problem.reason in ("unauthorized", "forbidden"):
        return Issue.FEED_AUTH
    if state.gone:
        return Issue.FEED_GONE
    if state.duplicate:
        return Issue.FEED_DUPLICATE
    if not has_failed_for_a_day(state):
        return None
    is_list_lost = state.problem and state.problem.reason in NO_ROWS
    return Issue.LIST_NOT_FOUND if is_list_lost else Issue.FEED_FAILING
