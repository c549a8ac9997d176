"""One poll, top to bottom: fetch, parse, decide, announce, save."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from homeassistant.core import HomeAssistant

from .announce import announce
from .client import Client, read_answer
from .const import LOGGER
from .core.decide import Decision, FirstPoll, Record, Validators, decide, release
from .core.due import may_release
from .core.models import Document
from .core.settings import Existing, Settings
from .core.state import GONE, PollState, Problem, failed, started, succeeded
from .feed import Feed
from .messages import describe
from .source.address import same_origin
from .source.errors import FeedError
from .source.http.fetch import Answer


@dataclass(frozen=True, slots=True)
class Checked:
    """The answer that a form or an action got when it tried a feed. It counts as a poll."""

    at: float
    answer: Answer
    document: Document
    existing: Existing = Existing.NONE


@dataclass(frozen=True, slots=True)
class Poll:
    """A poll of `feed` that starts `at`. `clock` gives the time later on."""

    hass: HomeAssistant
    client: Client
    feed: Feed
    at: float
    clock: Callable[[], float]
    refresh: bool = False
    checked: Checked | None = None

    async def async_run(self, on_result: Callable[[Decision], None]) -> None:
        """Poll. `on_result` is called as soon as the news is out, before the slow write."""
        feed = self.feed
        feed.state = started(feed.state, self.at)
        try:
            decision, moved_to = await self._async_read()
        except FeedError as error:
            decision = Decision(feed.record)
            if may_release(self.at, feed.state, feed.period):
                decision = await self._async_release(feed.record)
            problem = Problem(error.reason, tuple(error.details.items()))
            state = failed(feed.state, self.at, problem, len(decision.announced))
        else:
            state = succeeded(feed.state, self.at, len(decision.announced), moved_to)
        _log_change(feed, state)
        urgent = bool(decision.updated) or _items_of(decision.record) != _items_of(feed.record)
        feed.take(decision, state)
        announce(self.hass, feed, decision)
        on_result(decision)
        if urgent:
            await feed.file.async_save()

    async def _async_read(self) -> tuple[Decision, str | None]:
        """Return what the server's answer means, and where the feed has moved."""
        settings = self.feed.settings
        if self.checked:
            answer = self.checked.answer
        elif self.feed.state.gone and not self.refresh:
            raise FeedError(GONE)  # The server is left alone; only the backlog is still due.
        else:
            record = self.feed.record
            validators = record.validators if record.is_current(settings) else None
            answer = await self.client.async_fetch(settings, validators)
        return await self._async_decide(answer), _acceptable_move(settings, answer.moved_to)

    async def _async_decide(self, answer: Answer) -> Decision:
        record, settings, now = self.feed.record, self.feed.settings, self.clock()
        current = record.is_current(settings)
        validators = Validators(answer.etag, answer.last_modified, answer.digest)
        if answer.body is None:
            return await self._async_release(record)
        if current and answer.digest == record.validators.body != 0:
            if validators != record.validators:
                record = replace(record, validators=validators)
            return await self._async_release(record)
        checked, first_poll = self.checked, self._first_poll()

        def read() -> Decision:
            known = set(record.memory.known_digests()) if current else ()
            skim_for = settings if not record.urls and first_poll is Existing.NONE else None
            document = checked.document if checked else read_answer(answer, known, skim_for)
            decision = decide(record, document, settings, now, first_poll)
            # The rest of a cut-off document must be asked for again.
            kept = validators if document.complete else Validators()
            return replace(decision, record=replace(decision.record, validators=kept))

        return await self.client.async_parse(read)

    def _first_poll(self) -> FirstPoll:
        """A feed with a last poll and an empty record has lost its file."""
        if (last_poll_at := self.feed.state.last_poll_at) is not None:
            return last_poll_at
        return self.checked.existing if self.checked else Existing.NONE

    async def _async_release(self, record: Record) -> Decision:
        """Filtering a full backlog would stall the event loop."""
        if not record.backlog:
            return Decision(record)
        return await self.hass.async_add_executor_job(
            release, record, self.feed.settings, self.clock()
        )


def _items_of(record: Record) -> tuple[object, ...]:
    """What must be on disk at once. A view count or a new validator can wait."""
    memory = record.memory
    return record.urls, memory.present, memory.gone, record.total, len(record.backlog)


def _acceptable_move(settings: Settings, moved_to: str | None) -> str | None:
    """A redirect never makes a feed less private."""
    if moved_to is None or moved_to == settings.url:
        return None
    if settings.url.startswith("https:") and not moved_to.startswith("https:"):
        return None
    if settings.has_credentials and not same_origin(settings.url, moved_to):
        return None
    return moved_to


def _log_change(feed: Feed, state: PollState) -> None:
    if state.problem and not feed.state.problem:
        LOGGER.warning("Cannot poll %s: %s", feed.name, describe(state.problem))
    elif feed.state.problem and not state.problem:
        LOGGER.info("%s works again", feed.name)
