"""Speakers, phones and other things of a home, behind Home Assistant's own actions."""

import json

from homeassistant.components import ai_task, media_player, media_source, tts
from homeassistant.components.media_player import MediaPlayerEntity, MediaPlayerEntityFeature
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from yarl import URL

ITUNES = "xmlns:itunes='http://www.itunes.com/dtds/podcast-1.0.dtd'"


class Speaker(MediaPlayerEntity):
    """Takes an address as the players in Home Assistant do."""

    _attr_supported_features = MediaPlayerEntityFeature.PLAY_MEDIA
    _attr_should_poll = False

    def __init__(self, name):
        self._attr_name = self._attr_unique_id = name
        self.played, self.extras, self.spoken = [], [], []
        self.is_broken = False

    async def async_play_media(self, media_type, media_id, **kwargs):
        if media_id.startswith("media-source://tts/") and not self.is_broken:
            self.spoken.append(URL(media_id).query["message"])
            return
        if media_id.startswith("media-source://feedwatch/"):
            media = await media_source.async_resolve_media(self.hass, media_id, self.entity_id)
            media_id = media.url
        if self.is_broken:
            raise HomeAssistantError("The speaker does not answer")
        self.played.append(media_player.async_process_play_media_url(self.hass, media_id))
        self.extras.append(kwargs["extra"])

    def set_available(self, available):
        self._attr_available = available
        self.async_write_ha_state()


class Voice(tts.TextToSpeechEntity):
    _attr_name = "Voice"
    _attr_default_language = "en"
    _attr_supported_languages = ("en",)


class Model(ai_task.AITaskEntity):
    """Gives `answer` to any task, or raises it."""

    _attr_name = "Model"
    _attr_supported_features = ai_task.AITaskEntityFeature.GENERATE_DATA

    def __init__(self, answer):
        self.answer, self.tasks = answer, []

    async def _async_generate_data(self, task, chat_log):
        self.tasks.append(task)
        if isinstance(self.answer, Exception):
            raise self.answer
        return ai_task.GenDataTaskResult(chat_log.conversation_id, self.answer)


class Phone:
    """The real integration of the phone app, with a push server of our own."""

    def __init__(self, server, device_id):
        self.server, self.device_id = server, device_id
        self.target = {"device_id": device_id}

    @classmethod
    async def register(cls, home, internet, client, name="Kim's Phone"):
        server = internet.site()
        server.answer(201, "{}", "application/json")
        names = ("app_id", "app_name", "app_version", "manufacturer", "model", "os_name")
        registration = dict.fromkeys((*names, "os_version"), "phone") | {
            "device_name": name,
            "device_id": name,
            "supports_encryption": False,
            "app_data": {"push_token": "token", "push_url": server.url},
        }
        await home.clock.finish(client.post("/api/mobile_app/registrations", json=registration))
        app = home.hass.config_entries.async_entries("mobile_app")[-1]
        (device,) = dr.async_entries_for_config_entry(home.devices, app.entry_id)
        return cls(server, device.id)

    @property
    def pushes(self):
        return [json.loads(one.body) for one in self.server.requests]

    @property
    def messages(self):
        return [one["message"] for one in self.pushes]


async def set_up(home, domain):
    assert await home.clock.finish(async_setup_component(home.hass, domain, {}))


async def add_entity(home, domain, entity):
    await set_up(home, domain)
    await home.clock.finish(home.hass.data[domain].async_add_entities([entity]))
    return entity


def publish_episode(site, title, *, file=None, cover=None, seconds=None, **more):
    file = file or f"https://example.org/{title.replace(' ', '')}.mp3"
    parts = f"<enclosure url='{file}' type='audio/mpeg'/>"
    parts += f"<itunes:image {ITUNES} href='{cover}'/>" if cover else ""
    parts += f"<itunes:duration {ITUNES}>{seconds}</itunes:duration>" if seconds else ""
    site.publish(title, more=parts, **more)


def publish_alert(site, title, severity="Severe", *, guid=None, **fields):
    fields = {"severity": severity, "status": "Actual", "areaDesc": "Stadt Köln"} | fields
    parts = "".join(
        f"<cap:{name}>{value}</cap:{name}>"
        for name, values in fields.items()
        for value in ([values] if isinstance(values, str) else values)
    )
    site.publish(title, text="Stay in", more=parts, guid=guid)


def withdraw(site, *titles):
    rest = {name: item for name, item in site.items.items() if name not in titles}
    site.clear()
    site.items.update(rest)


async def played(home):
    return [one["title"] for one in (await home.call("get_items"))["items"] if one["played"]]
