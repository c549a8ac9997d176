"""The triggers: `new_item`, `new_batch`, `item_updated`, `item_ended` and `item_saved`."""

import asyncio
from functools import partial
from typing import Any, ClassVar, override

import probatio
from homeassistant.const import CONF_OPTIONS, CONF_TARGET
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant
from homeassistant.exceptions import TemplateError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.translation import async_load_integrations
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerAction,
    TriggerActionPayloadBuilder,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType, VolDictType

from .const import DOMAIN, LOGGER
from .core.digest import digest
from .core.items.topics import Selection
from .core.news import Kind
from .feeds.rules import async_check_patterns, clean_rules, filter_of, words
from .feeds.targets import target_devices
from .inbox.inboxes import get_inboxes
from .inbox.owner import owner_of
from .inbox.triggers import AttachedTrigger, Run
from .notices.messages import RefusedError, describe
from .polling.payloads import home_of, item_payload, news_payload
from .runtime import last_runtime

_OPTIONS: VolDictType = {
    probatio.Optional("include"): words,
    probatio.Optional("exclude"): words,
    probatio.Optional("rules"): object,
    probatio.Optional("one_at_a_time", default=True): cv.boolean,
}
_SKIP_DUPLICATES: VolDictType = {probatio.Optional("skip_duplicates"): cv.boolean}


class _FeedTrigger(Trigger):
    """Runs an automation once for each piece of news, when the automation has room."""

    kind: ClassVar[Kind]
    options: ClassVar[VolDictType] = _OPTIONS

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        schema = {
            probatio.Optional(CONF_TARGET): cv.TARGET_FIELDS,
            probatio.Optional(CONF_OPTIONS, default=dict): cls.options,
        }
        checked: ConfigType = probatio.Schema(schema)(config)
        if "rules" in (options := checked[CONF_OPTIONS]):
            try:
                options["rules"] = clean_rules(options["rules"])
                await async_check_patterns(hass, options["rules"])
            except RefusedError as error:
                await async_load_integrations(hass, {DOMAIN})
                raise probatio.Invalid(describe(error.problem) or error.reason) from None
        return checked

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._options = config.options or {}
        self._target = config.target or {}
        self._action: TriggerAction | None = None

    @override
    async def async_attach_action(
        self,
        action: TriggerAction,
        action_payload_builder: TriggerActionPayloadBuilder,
        *,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        self._action = action
        return await super().async_attach_action(
            action, action_payload_builder, did_not_trigger=did_not_trigger
        )

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        wanted = filter_of(self._options)
        # It is stored with what waits. Without rules, it is the same as in release 1.0.
        settings = (
            self._target,
            wanted.include,
            wanted.exclude,
            *[wanted.digest] * bool(wanted.rules),
        )
        trigger = AttachedTrigger(
            hass=self._hass,
            kind=self.kind,
            settings_digest=f"{digest(repr(settings)):016x}",
            target=self._target,
            target_filters=self._target_filters,
            filter=wanted,
            one_at_a_time=self._options.get("one_at_a_time", True),
            skip_duplicates=self._options.get("skip_duplicates", False),
            after_good_poll=self._options.get("after_good_poll", False),
            start=partial(_start, self._hass, run_action),
        )
        return get_inboxes(self._hass).attach(*owner_of(self._action), trigger)

    def _target_filters(self, device_id: str) -> list[Selection]:
        aim = target_devices(self._hass, self._target)
        if device_id in aim:
            return [Selection()]
        if device_id in aim.excluded or (runtime := last_runtime(self._hass)) is None:
            return []
        topics = aim.topics_among(runtime.feeds.topics)
        return [topic.selections[device_id] for topic in topics if device_id in topic.selections]


def _start(
    hass: HomeAssistant, run_action: TriggerActionRunner, run: Run, context: Context
) -> asyncio.Task[Any] | None:
    """Start a run. None if the trigger's own variables cannot be rendered."""
    news, home = run.news, home_of(hass)
    name = "batch" if news.kind is Kind.NEW_BATCH else "item"
    payload = news_payload(run.origin, news, run.statuses, home)
    variables: dict[str, Any] = {
        name: payload,
        "replay": run.replay,
        "language": hass.config.language,
    }
    if news.previous:
        variables["previous"] = item_payload(
            run.origin, news.previous, active=payload["active"], home=home
        )
    if news.kind is Kind.ITEM_ENDED:
        # It may have ended for this trigger alone.
        variables |= {"item": payload | {"active": False}, "reason": news.reason}
    if news.kind is Kind.ITEM_SAVED:
        variables["user_id"] = news.user_id
    try:
        return run_action(variables, run.description, context)
    except TemplateError as error:
        LOGGER.error("The variables of a %s trigger failed: %s", news.kind, error)
        return None


class NewItemTrigger(_FeedTrigger):
    """A feed has a new item."""

    kind = Kind.NEW_ITEM
    options = _OPTIONS | _SKIP_DUPLICATES


class NewBatchTrigger(_FeedTrigger):
    """A poll has announced items."""

    kind = Kind.NEW_BATCH
    options = _OPTIONS | _SKIP_DUPLICATES


class ItemUpdatedTrigger(_FeedTrigger):
    """One of a feed's latest items was edited."""

    kind = Kind.ITEM_UPDATED


class ItemEndedTrigger(_FeedTrigger):
    """An alert that was active no longer is."""

    kind = Kind.ITEM_ENDED
    options = _OPTIONS | {probatio.Optional("after_good_poll"): cv.boolean}


class ItemSavedTrigger(_FeedTrigger):
    """A user or an automation has saved an item."""

    kind = Kind.ITEM_SAVED


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """The triggers, by name."""
    triggers = (
        NewItemTrigger,
        NewBatchTrigger,
        ItemUpdatedTrigger,
        ItemEndedTrigger,
        ItemSavedTrigger,
    )
    return {str(trigger.kind): trigger for trigger in triggers}
