"""The dialogs "Add feed" and "Reconfigure"."""

from dataclasses import replace
from functools import partial
from typing import Any

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector
from homeassistant.helpers.typing import VolDictType

from ..feeds import manage
from ..feeds.alert_questions import AlertQuestions
from ..feeds.collection import Feeds, Prepared
from ..feeds.feed import Feed
from ..feeds.fields import async_sample
from ..feeds.settings import CREDENTIALS, leaves_server, settings_of, without_credentials
from ..notices.messages import RefusedError
from ..polling.finder import SeveralFeedsError
from ..polling.pages import NoFeedError, PagePreview
from ..runtime import async_feeds
from .alert_setup import alert_fields
from .dialog import show_form
from .form import changed_settings, feed_fields, form_values, in_sections, sent_values
from .lists import ListChoice
from .rules import async_rules_selector
from .typed import without_old_credentials


class FeedFlow(ConfigSubentryFlow):
    """Tries a feed before it is stored. It saves what was changed in the form, and only that."""

    _prepared: Prepared
    _lists: ListChoice
    _questions: AlertQuestions
    _counted: dict[str, Any]
    """The settings for which the form last said how many alerts pass."""

    def __init__(self) -> None:
        self._opened: dict[str, Any] = {}
        """The feed's settings when the form was opened."""
        self._values = form_values({})
        """What the form holds now."""
        self._rule_fields: set[str] = set()

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> SubentryFlowResult:
        """Add a feed."""
        if user_input is None:
            return await self._async_show_form()
        self._values = sent_values(user_input, self._values)
        return await self._async_submit()

    async def async_step_reconfigure(
        self, user_input: dict[str, Any] | None = None
    ) -> SubentryFlowResult:
        """Change a feed."""
        try:
            feed = manage.feed_with_id(await async_feeds(self.hass), self._reconfigure_subentry_id)
        except RefusedError as error:
            return self.async_abort(reason=error.reason)
        if user_input is None:
            self._opened = manage.given_settings(feed)
            self._values = form_values(self._opened)
            self._rule_fields = (await async_sample(self.hass, feed)).fields
            return await self._async_show_form()
        self._values = sent_values(user_input, self._values)
        if leaves_server(self._opened, self._values["url"]):
            self._values = without_old_credentials(self._values, self._opened)
            self._opened = without_credentials(self._opened)
        changed = changed_settings(self._values, self._opened).keys()
        is_login_only = "url" not in changed and not changed.isdisjoint(CREDENTIALS)
        if is_login_only and leaves_server(feed.data, self._opened["url"]):
            return self.async_abort(reason="moved_meanwhile")
        return await self._async_submit()

    async def async_step_choose(self, user_input: dict[str, Any]) -> SubentryFlowResult:
        """Take the one of a web page's feeds that was chosen."""
        return await self._async_submit(link=user_input["url"])

    async def async_step_list(self, user_input: dict[str, Any]) -> SubentryFlowResult:
        """Take the one of a web page's lists that was chosen, or show what a selector finds."""
        try:
            chosen = await self._lists.async_chosen(await async_feeds(self.hass), user_input)
        except RefusedError as error:
            return show_form(self, "list", self._lists.fields(), user_input, error)
        if chosen is None:
            return show_form(self, "list", self._lists.fields())
        self._values |= {"list_selector": chosen, "choose_list": False}
        return await self._async_submit(has_seen_list=True)

    async def async_step_alerts(self, user_input: dict[str, Any]) -> SubentryFlowResult:
        """Add a feed of alerts, once the user has seen how many of them their answers let pass."""
        try:
            data = self._questions.with_rules(self._prepared.data, user_input)
        except RefusedError as error:
            return await self._async_ask_about_alerts(self._counted, user_input, error)
        if data != self._counted and self._questions.alerts:
            return await self._async_ask_about_alerts(data, user_input)
        try:
            return await self._async_add(replace(self._prepared, data=data))
        except RefusedError as error:
            return await self._async_show_form(error)

    async def _async_submit(
        self, *, link: str | None = None, has_seen_list: bool = False
    ) -> SubentryFlowResult:
        changes = changed_settings(self._values, self._opened)
        try:
            if changes.get("choose_list") or (changes.get("list_selector") and not has_seen_list):
                return await self._async_offer_lists(changes)
            try:
                return await self._async_save(changes, link)
            except NoFeedError as page:
                return await self._async_offer_lists(changes, page.preview)
        except SeveralFeedsError as several:
            return show_form(self, "choose", _choice_of_feeds(several.titles))
        except RefusedError as error:
            return await self._async_show_form(error)

    async def _async_save(self, changes: dict[str, Any], link: str | None) -> SubentryFlowResult:
        loaded = partial(async_feeds, self.hass)
        if self.source == SOURCE_RECONFIGURE:
            feed_ids = [self._reconfigure_subentry_id]
            await manage.async_change_feeds(loaded, feed_ids, changes, link=link, ask=True)
            return self.async_abort(reason="reconfigure_successful")
        prepared = await manage.async_prepare(await loaded(), changes, link=link, ask=True)
        if questions := await AlertQuestions.async_for(self.hass, prepared):
            self._prepared, self._questions = prepared, questions
            return await self._async_ask_about_alerts(prepared.data)
        return await self._async_add(prepared)

    async def _async_offer_lists(
        self, changes: dict[str, Any], preview: PagePreview | None = None
    ) -> SubentryFlowResult:
        feeds = await async_feeds(self.hass)
        settings = settings_of(await manage.async_checked(feeds, changes, self._feed_in(feeds)))
        settings = replace(settings, list_selector=changes.get("list_selector"))
        preview = preview or await manage.async_preview(feeds, settings)
        self._lists = ListChoice(settings, preview)
        return show_form(self, "list", self._lists.fields())

    def _feed_in(self, feeds: Feeds) -> Feed | None:
        if self.source != SOURCE_RECONFIGURE:
            return None
        return manage.feed_with_id(feeds, self._reconfigure_subentry_id)

    async def _async_ask_about_alerts(
        self,
        data: dict[str, Any],
        answers: dict[str, Any] | None = None,
        error: RefusedError | None = None,
    ) -> SubentryFlowResult:
        self._counted, questions = data, self._questions
        passing, total = str(await questions.async_count(data)), str(len(questions.alerts))
        return show_form(
            self, "alerts", alert_fields(questions), answers, error, passing=passing, total=total
        )

    async def _async_add(self, prepared: Prepared) -> SubentryFlowResult:
        feeds = await async_feeds(self.hass)
        manage.check_room(feeds, prepared.data["url"])
        # Home Assistant stores the subentry as soon as this step returns.
        self.hass.loop.call_soon(feeds.take_in, prepared)
        return self.async_create_entry(title=prepared.title, data=prepared.data)

    async def _async_show_form(self, error: RefusedError | None = None) -> SubentryFlowResult:
        adding = self.source != SOURCE_RECONFIGURE
        rules = await async_rules_selector(self.hass, self._rule_fields)
        fields = feed_fields(self._values, rules, adding=adding)
        step_id = "user" if adding else "reconfigure"
        return show_form(self, step_id, fields, in_sections(self._values), error)


def _choice_of_feeds(titles: dict[str, str]) -> VolDictType:
    # Only administrators see this form, and two feeds may differ in their queries alone.
    options = [
        selector.SelectOptionDict(value=url, label=f"{title} {url}".strip())
        for url, title in titles.items()
    ]
    choice = selector.SelectSelector({"options": options, "mode": selector.SelectSelectorMode.LIST})
    return {probatio.Required("url", default=options[0]["value"]): choice}
