"""The actions that manage topics."""

from homeassistant.core import ServiceCall, ServiceResponse

from ..feeds import topic_settings as manage
from ..feeds.targets import EXCLUDE, chosen_topics, is_exclusion
from ..notices.messages import RefusedError
from ..runtime import async_feeds


async def add_topic(call: ServiceCall) -> ServiceResponse:
    """Add a topic. The caller's next step may ask for its items, or read its sensors."""
    feeds = await async_feeds(call.hass, call.context)
    manage.check_room(feeds)
    settings = await manage.async_checked(feeds, call.data)
    feeds = await async_feeds(call.hass, call.context)
    topic = manage.add_topic(feeds, settings)
    await feeds.topics.async_settle()
    return {"device_id": topic.device_id}


async def update_topic(call: ServiceCall) -> None:
    """Change the given settings. Nothing changes unless all topics accept them."""
    feeds = await async_feeds(call.hass, call.context)
    topics = chosen_topics(call.hass, call.data, feeds.topics)
    changes = {name: call.data[name] for name in manage.SETTINGS if name in call.data}
    if is_exclusion(changes.get(EXCLUDE)):
        del changes[EXCLUDE]
    if len(topics) > 1 and "name" in changes:
        raise RefusedError("one_topic_only")
    checked = {topic.id: await manage.async_checked(feeds, changes, topic) for topic in topics}
    feeds = await async_feeds(call.hass, call.context)
    for topic_id, settings in checked.items():
        manage.update_topic(feeds, topic_id, {name: settings.get(name) for name in changes})
    await feeds.topics.async_settle()


async def remove_topic(call: ServiceCall) -> None:
    """Delete topics with their devices. Their items stay."""
    feeds = await async_feeds(call.hass, call.context)
    for topic in chosen_topics(call.hass, call.data, feeds.topics):
        call.hass.config_entries.async_remove_subentry(feeds.entry, topic.id)
