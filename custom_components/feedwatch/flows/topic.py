"""The dialogs "Add topic" and "Reconfigure topic"."""

from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..const import DOMAIN
from ..feeds import topic_settings as manage
from ..feeds.collection import Feeds
from ..feeds.devices import FEED_MODEL
from ..feeds.topic import Topic
from ..notices.messages import RefusedError, as_markdown
from ..runtime import async_feeds
from ..source.text import shorten
from .dialog import changes_in, show_form
from .rules import WORDS, async_rules_selector
from .typed import split_terms

MAX_TITLE = 120

_FEEDS = s.DeviceSelector(
    {"filter": {"integration": DOMAIN, "model": FEED_MODEL}, "multiple": True}
)
# No change to the form mends these.
_FINAL = ("no_such_topic", "not_loaded", "too_many_topics")


class TopicFlow(ConfigSubentryFlow):
    """Shows which kept items a topic would hold, before it saves what was changed in the form."""

    _settings: dict[str, Any]

    def __init__(self) -> None:
        self._opened: dict[str, Any] = {}
        """The topic's settings when the form was opened."""
        self._values: dict[str, Any] = {}
        """What the form holds now."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add or change a topic."""
        try:
            feeds = await async_feeds(self.hass)
            topic = self._topic_in(feeds)
            if user_input is not None:
                self._values = user_input
                self._settings = await manage.async_checked(feeds, self._changes(), topic)
                return await self._async_show_items(feeds)
        except RefusedError as error:
            return await self._async_refuse(error)
        self._values = self._opened = manage.given_settings(topic) if topic else {}
        return await self._async_show_form()

    async_step_reconfigure = async_step_user

    async def async_step_preview(self, _input: None = None) -> SubentryFlowResult:
        """Show the items again, as when the dialog is reopened."""
        return await self.async_step_user(self._values)

    async_step_no_items = async_step_preview

    async def async_step_back(self, _input: None = None) -> SubentryFlowResult:
        """Return to the form as it was left."""
        return await self._async_show_form()

    async def async_step_save(self, _input: None = None) -> SubentryFlowResult:
        """Store what the preview was made for."""
        settings = self._settings
        try:
            feeds = await async_feeds(self.hass)
            topic = self._topic_in(feeds)
        except RefusedError as error:
            return await self._async_refuse(error)
        if topic is None:
            return self.async_create_entry(title=settings["name"], data=manage.data_of(settings))
        manage.update_topic(feeds, topic.id, {name: settings.get(name) for name in self._changes()})
        return self.async_abort(reason="reconfigure_successful")

    def _topic_in(self, feeds: Feeds) -> Topic | None:
        """The topic that is being changed, or None if there is room for a new one."""
        if self.source == SOURCE_RECONFIGURE:
            return manage.topic_with_id(feeds, self._reconfigure_subentry_id)
        manage.check_room(feeds)
        return None

    def _changes(self) -> dict[str, Any]:
        changes = changes_in(self._values, self._opened)
        for name in changes.keys() & {"include", "exclude"}:
            changes[name] = split_terms(changes[name] or [], self._opened.get(name, []))
        return changes

    async def _async_show_items(self, feeds: Feeds) -> SubentryFlowResult:
        found = await manage.async_preview(feeds, self._settings)
        lines = [
            f"- {as_markdown(shorten(kept.item.title, MAX_TITLE))} ({as_markdown(feed.name)})"
            for feed, kept in found
        ]
        lines[manage.PREVIEW_ITEMS :] = ["- …"] if len(found) > manage.PREVIEW_ITEMS else []
        return self.async_show_menu(
            step_id="preview" if found else "no_items",
            menu_options=["save", "back"],
            description_placeholders={"items": "\n".join(lines)},
        )

    async def _async_refuse(self, error: RefusedError) -> SubentryFlowResult:
        if error.reason in _FINAL:
            return self.async_abort(reason=error.reason, description_placeholders=error.details)
        return await self._async_show_form(error)

    async def _async_show_form(self, error: RefusedError | None = None) -> SubentryFlowResult:
        fields: VolDictType = {
            probatio.Required("name"): s.TextSelector(),
            probatio.Optional("feeds"): _FEEDS,
            probatio.Optional("labels"): s.LabelSelector({"multiple": True}),
            probatio.Optional("include"): WORDS,
            probatio.Optional("exclude"): WORDS,
            probatio.Optional("search"): s.TextSelector(),
            probatio.Optional("rules"): await async_rules_selector(self.hass),
        }
        step_id = "reconfigure" if self.source == SOURCE_RECONFIGURE else "user"
        return show_form(self, step_id, fields, self._values, error)
