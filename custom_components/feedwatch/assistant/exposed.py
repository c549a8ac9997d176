"""The feeds and players that an assistant may use, and the names that it calls them by."""

from collections.abc import Iterator

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.components.media_player import MediaPlayerEntityFeature
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers import label_registry as lr
from homeassistant.helpers.llm import LLMContext, async_get_match_preferences
from homeassistant.util.json import JsonObjectType

from ..const import DOMAIN
from ..core.items.words import fold
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..feeds.targets import targeted

MAX_NAMES = 50


class NoMatchError(Exception):
    """Nothing goes by what the model gave. `answer` tells it what there is."""

    def __init__(self, error: str, **choices: list[str]) -> None:
        self.answer: JsonObjectType = {"error": error}
        self.answer |= {kind: [*sorted(names)[:MAX_NAMES]] for kind, names in choices.items()}


def exposed_feeds(feeds: Feeds, assistant: str) -> Iterator[tuple[Feed, er.RegistryEntry]]:
    """The feeds whose Latest sensor is exposed, each with that sensor."""
    registry = er.async_get(feeds.hass)
    for feed in feeds:
        entity_id = registry.async_get_entity_id(Platform.SENSOR, DOMAIN, f"{feed.id}_latest")
        sensor = registry.async_get(entity_id or "")
        if (
            sensor
            and not sensor.disabled
            and async_should_expose(feeds.hass, assistant, sensor.entity_id)
        ):
            yield feed, sensor


def feeds_called(feeds: Feeds, assistant: str, name: str, label: str) -> list[Feed]:
    """The exposed feeds with a label, and with a name or else a part of one. Empty means any."""
    sensors = dict(exposed_feeds(feeds, assistant))
    found = _labelled(feeds.hass, list(sensors), label) if label else list(sensors)
    if not name:
        return found
    names = {
        feed: [fold(one) for one in (feed.name, *sensors[feed].aliases) if isinstance(one, str)]
        for feed in found
    }
    same = [feed for feed in found if fold(name) in names[feed]]
    alike = [feed for feed in found if any(fold(name) in one for one in names[feed])]
    if not alike:
        raise NoMatchError("No feed has this name.", feeds=[feed.name for feed in found])
    return same or alike


def _labelled(hass: HomeAssistant, feeds: list[Feed], name: str) -> list[Feed]:
    registry = lr.async_get(hass)

    def having(label: lr.LabelEntry | None) -> list[Feed]:
        return targeted(hass, {"label_id": label.label_id}, feeds) if label else []

    if found := having(registry.async_get_label_by_name(name)):
        return found
    labels = [one.name for one in registry.async_list_labels() if having(one)]
    raise NoMatchError("No feed has this label.", labels=labels)


def exposed_players(hass: HomeAssistant, assistant: str) -> list[State]:
    """The exposed media players that take an address."""
    return intent.async_match_targets(hass, _players(assistant)).states


def player_called(hass: HomeAssistant, context: LLMContext, name: str, area: str) -> State:
    """One exposed player. Of several, the one in the area of the device that was asked."""
    wanted = _players(context.assistant)
    wanted.name, wanted.area_name, wanted.single_target = name or None, area or None, True
    match = intent.async_match_targets(hass, wanted, async_get_match_preferences(hass, context))
    if not match.is_match:
        names = [one.name for one in exposed_players(hass, context.assistant)]
        raise NoMatchError("No single media player matches. Name one.", players=names)
    return match.states[0]


def _players(assistant: str) -> intent.MatchTargetsConstraints:
    return intent.MatchTargetsConstraints(
        domains=[Platform.MEDIA_PLAYER],
        features=MediaPlayerEntityFeature.PLAY_MEDIA,
        assistant=assistant,
    )
