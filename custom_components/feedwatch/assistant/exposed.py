"""The feeds, topics and players that an assistant may use, and the names that it calls them by."""

from collections.abc import Iterable

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.components.media_player import MediaPlayerEntityFeature
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers import label_registry as lr
from homeassistant.helpers.llm import LLMContext, async_get_match_preferences
from homeassistant.util.json import JsonObjectType

from ..core.items.words import fold_for_search
from ..feeds.collection import Feeds
from ..feeds.devices import latest_sensor
from ..feeds.feed import Feed
from ..feeds.targets import target_devices
from ..feeds.topic import Topic
from ..library.scope import Scope

MAX_NAMES = 50

type Source = Feed | Topic


class NoMatchError(Exception):
    """Nothing goes by what the model gave. `answer` tells it what there is."""

    def __init__(self, error: str, **choices: list[str]) -> None:
        self.answer: JsonObjectType = {"error": error}
        self.answer |= {kind: [*sorted(names)[:MAX_NAMES]] for kind, names in choices.items()}


def exposed[S: Source](
    hass: HomeAssistant, among: Iterable[S], assistant: str
) -> dict[S, er.RegistryEntry]:
    """The feeds or topics whose Latest sensor is exposed, each with that sensor."""
    return {
        source: sensor
        for source in among
        if (sensor := latest_sensor(hass, source.id))
        and async_should_expose(hass, assistant, sensor.entity_id)
    }


def scope_called(feeds: Feeds, assistant: str, name: str, label: str) -> Scope[Feed]:
    """What is exposed, has a label, and has a name or else a part of one. Empty means any.

    A topic shows no item of a feed that is not exposed itself.
    """
    sources: list[Source] = [*feeds, *feeds.topics]
    sensors = exposed(feeds.hass, sources, assistant)
    found = _labelled(feeds.hass, list(sensors), label) if label else list(sensors)
    if name:
        found = _named({source: sensors[source] for source in found}, name)
    scopes = (source.scope if isinstance(source, Topic) else Scope([source]) for source in found)
    return Scope.union(scopes).only(sensors.__contains__)


def _named(sensors: dict[Source, er.RegistryEntry], name: str) -> list[Source]:
    names = {
        source: [_spoken(text) for text in (source.name, *sensor.aliases) if isinstance(text, str)]
        for source, sensor in sensors.items()
    }
    asked = _spoken(name)
    same = [source for source in names if asked in names[source]]
    alike = [source for source in names if any(asked in text for text in names[source])]
    if not alike:
        choices = {"feeds": [source.name for source in names if isinstance(source, Feed)]}
        if topics := [source.name for source in names if isinstance(source, Topic)]:
            choices["topics"] = topics
        raise NoMatchError("No feed has this name.", **choices)
    return same or alike


def _spoken(name: str) -> str:
    """Speech recognition is not to be trusted with accents, hyphens and spaces."""
    return fold_for_search(name).replace(" ", "").replace("-", "")


def _labelled(hass: HomeAssistant, sources: list[Source], name: str) -> list[Source]:
    registry = lr.async_get(hass)

    def having(label: lr.LabelEntry | None) -> list[Source]:
        devices = target_devices(hass, {"label_id": label.label_id}) if label else ()
        return [source for source in sources if source.device_id in devices]

    if found := having(registry.async_get_label_by_name(name)):
        return found
    labels = [label.name for label in registry.async_list_labels() if having(label)]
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
