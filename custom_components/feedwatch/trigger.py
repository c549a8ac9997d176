"""The triggers `feedwatch.new_item`, `feedwatch.new_batch` and `feedwatch.item_updated`."""

from typing import Any, ClassVar, cast, override

import probatio
from homeassistant.const import CONF_OPTIONS, CONF_TARGET
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerAction,
    TriggerActionPayloadBuilder,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from .announce import SIGNAL_NEWS, News
from .const import ITEM_UPDATED, NEW_BATCH, NEW_ITEM
from .core.digest import digest
from .core.filters import passes
from .feed import Feed
from .feed_settings import words
from .inbox import Inbox, Receiver
from .inboxes import AUTOMATION, async_get_inboxes
from .payloads import batch_payload, item_payload
from .store_formats import Waiting
from .targets import targeted

_SCHEMA = probatio.Schema(
    {
        probatio.Optional(CONF_TARGET): cv.TARGET_FIELDS,
        probatio.Optional(CONF_OPTIONS, default=dict): {
            probatio.Optional("include"): words,
            probatio.Optional("exclude"): words,
            probatio.Optional("one_at_a_time", default=True): cv.boolean,
        },
    }
)


class _FeedTrigger(Trigger):
    """Runs an automation once for each item, when the automation is free."""

    kind: ClassVar[str]

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        return cast(ConfigType, _SCHEMA(config))

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        options = config.options or {}
        self._target = config.target or {}
        self._include = tuple(options.get("include", ()))
        self._exclude = tuple(options.get("exclude", ()))
        self._one_at_a_time = options.get("one_at_a_time", True)
        self._automation: Entity | None = None
        self._choice = f"{digest(repr((self._target, self._include, self._exclude))):016x}"

    @override
    async def async_attach_action(
        self,
        action: TriggerAction,
        action_payload_builder: TriggerActionPayloadBuilder,
        *,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        # Home Assistant has no public way to tell whose trigger this is. A test pins this one.
        owner = getattr(action, "__self__", None)
        if isinstance(owner, Entity) and owner.entity_id.startswith(f"{AUTOMATION}."):
            self._automation = owner
        return await super().async_attach_action(
            action, action_payload_builder, did_not_trigger=did_not_trigger
        )

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        inboxes = await async_get_inboxes(self._hass)
        owner = self._automation
        inbox = inboxes.get(owner.unique_id or owner.entity_id) if owner else Inbox(self._hass)

        # Triggers that differ only in their `id` or `variables` are told apart by their order.
        twins = sum(one.trigger_id.startswith(self._choice) for one in inbox.receivers)
        trigger_id = f"{self._choice}.{twins}"

        @callback
        def on_news(feed: Feed, news: News) -> None:
            runs = self._runs(feed, news)
            if self._one_at_a_time:
                inbox.put([(waiting(variables), context) for variables, context in runs])
            elif receiver in inbox.receivers:
                for variables, context in runs:
                    receiver.run(variables, context)

        def waiting(variables: dict[str, Any]) -> Waiting:
            return Waiting(
                serial=inboxes.next_serial(),
                kind=self.kind,
                trigger_id=trigger_id,
                variables=variables,
            )

        stop = async_dispatcher_connect(self._hass, SIGNAL_NEWS.format(self.kind), on_news)
        receiver = Receiver(self.kind, trigger_id, run_action, stop)
        inbox.attach(receiver, owner.entity_id if owner else None)
        return lambda: inbox.detach(receiver)

    def _runs(self, feed: Feed, news: News) -> list[tuple[dict[str, Any], Context]]:
        if not targeted(self._hass, self._target, (feed,)):
            return []
        news = [one for one in news if passes(one[0], self._include, self._exclude)]
        if self.kind != NEW_BATCH:
            return [({"item": item_payload(feed, item)}, context) for item, context in news]
        items = [item for item, _ in news]
        return [({"batch": batch_payload(feed, items)}, context) for _, context in news[:1]]


class NewItemTrigger(_FeedTrigger):
    """A feed has a new item."""

    kind = NEW_ITEM


class NewBatchTrigger(_FeedTrigger):
    """A poll has announced items."""

    kind = NEW_BATCH


class ItemUpdatedTrigger(_FeedTrigger):
    """One of a feed's latest items was edited."""

    kind = ITEM_UPDATED


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """The triggers, by name."""
    return {one.kind: one for one in (NewItemTrigger, NewBatchTrigger, ItemUpdatedTrigger)}
