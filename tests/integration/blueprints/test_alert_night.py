"""One night of storm in each service's form, with default settings and the blueprint."""

from bisect import bisect

import pytest

from ... import alert_forms as forms
from ...alert_forms import atom, bom, cap, gdacs, info, meteoalarm, nws, rss, vtec
from ..household import Speaker, Voice, add_entity
from .conftest import automate, install

ALL_CLEAR = "All clear."
BOTH = ("Essen", "Bonn")
ISSUE, REISSUE, UPGRADE, EXTENSION, PARTIAL_END = 2, 11, 22, 39, 46
FIRST_END, OUTAGE, RESTART, RECOVERY, END = 40, 52, 58, 64, 76
RED = {"severity": "Extreme"}


def of_nws(name, sent, action, ends, areas=BOTH, **more):
    """Each message expires long before its event."""
    return nws(name, sent, vtec(action, ends), areas, expires=sent + 8, **more)


def of_meteoalarm(name, sent, ends, kind="Update", level="Red", severity="Extreme", areas=BOTH):
    event = f"{level} wind warning"
    return [meteoalarm(name, sent, a, kind, ends, event=event, severity=severity) for a in areas]


def of_cap(name, sent, earlier, ends, areas=BOTH, kind="Update", **more):
    blocks = (info(areas, ends, language=language, **more) for language in ("de", "en"))
    return cap(name, sent, *blocks, kind=kind, references=earlier)


CAP_MESSAGES = {
    ISSUE: of_cap("a", ISSUE, "", FIRST_END, kind="Alert"),
    REISSUE: of_cap("b", REISSUE, "a", FIRST_END),
    UPGRADE: of_cap("c", UPGRADE, "ab", FIRST_END, **RED),
    EXTENSION: of_cap("d", EXTENSION, "c", END, **RED),
    PARTIAL_END: of_cap("e", PARTIAL_END, "d", END, ["Bonn"], "Cancel", **RED),
}
# By minute, what the feed lists from then on.
NIGHTS = {
    "NWS": {
        0: atom(
            forms.elements(id="none", title="There are no active watches, warnings or advisories")
        ),
        ISSUE: atom(of_nws("a", ISSUE, "NEW", FIRST_END), nws("drill", status="Test", **RED)),
        REISSUE: atom(of_nws("b", REISSUE, "CON", FIRST_END)),
        UPGRADE: atom(of_nws("c", UPGRADE, "CON", FIRST_END, **RED)),
        EXTENSION: atom(of_nws("d", EXTENSION, "EXT", END, **RED)),
        PARTIAL_END: atom(
            of_nws("e", PARTIAL_END, "CAN", END, ["Bonn"]),
            of_nws("f", PARTIAL_END, "CON", END, ["Essen"], **RED),
        ),
    },
    "MeteoAlarm": {
        0: atom(),
        ISSUE: atom(*of_meteoalarm("a", ISSUE, FIRST_END, "Alert", "Orange", "Severe")),
        REISSUE: atom(*of_meteoalarm("b", REISSUE, FIRST_END, "Update", "Orange", "Severe")),
        UPGRADE: atom(*of_meteoalarm("c", UPGRADE, FIRST_END)),
        EXTENSION: atom(*of_meteoalarm("d", EXTENSION, END)),
        PARTIAL_END: atom(
            *of_meteoalarm("d", EXTENSION, END),
            *of_meteoalarm("e", PARTIAL_END, END, "Cancel", areas=["Bonn"]),
        ),
    },
    "CAP": {
        minute: atom(*(entry for sent, entry in CAP_MESSAGES.items() if sent <= minute))
        for minute in (0, *CAP_MESSAGES)
    },
    # These two state no end, and take a warning off the feed.
    "GDACS": {
        0: rss(gdacs("Green", name="TC0")),
        ISSUE: rss(gdacs("Orange", ISSUE)),
        REISSUE: rss(gdacs("Orange", REISSUE)),
        UPGRADE: rss(gdacs("Red", UPGRADE)),
        END: rss(gdacs("Green", name="TC0")),
    },
    "BoM": {
        0: rss(),
        ISSUE: rss(bom("Storm Warning for Essen", ISSUE)),
        REISSUE: rss(bom("Storm Warning for Essen", REISSUE)),
        END: rss(),
    },
}


async def play(home, site, night, **inputs):
    """Return what was spoken, with the minutes in which it was."""

    async def furnish():
        await add_entity(home, "tts", Voice())
        return await add_entity(home, "media_player", Speaker("Hall"))

    speaker, heard, minutes = await furnish(), [], sorted(night)
    await install(home)
    await automate(home, "weather_alert", tts="tts.voice", speaker=speaker.entity_id, **inputs)
    for minute in range(END + 8):
        await home.clock.wait((forms.moment(minute) - home.clock.now).total_seconds())
        heard += [(minute, words) for words in speaker.spoken]
        speaker.spoken.clear()
        document = night[minutes[bisect(minutes, minute) - 1]]
        site.answer(503 if OUTAGE <= minute < RECOVERY else 200, document, "application/xml")
        if minute == RESTART:
            await home.restart()
            speaker = await furnish()
        if ISSUE + 6 <= minute < END:
            assert home.state("binary_sensor.weather_alert") == "on", minute
    return heard


@pytest.fixture
async def site(home, internet):
    home.clock.jump((forms.START - home.clock.now).total_seconds() - 60)
    flows = home.hass.config_entries.options
    form = await flows.async_init(home.entry.entry_id)
    await flows.async_configure(form["flow_id"], {"quiet_start": "22:00", "quiet_end": "07:00"})
    return internet.site("Weather")


@pytest.mark.parametrize("service", NIGHTS)
async def test_a_night(home, site, service):
    site.answer(200, NIGHTS[service][0], "application/xml")
    # Nothing in plain RSS tells that it holds alerts.
    await home.add(site, **{"alerts": True} if service == "BoM" else {})
    area = "Fiji" if service == "GDACS" else "Essen"
    heard = await play(home, site, NIGHTS[service], area=area, all_clear=True)

    causes = [ISSUE, END] if service == "BoM" else [ISSUE, UPGRADE, END]
    assert len(heard) == len(causes), heard
    assert all(0 <= at - cause <= 6 for (at, _), cause in zip(heard, causes, strict=True)), heard
    assert [words.startswith(ALL_CLEAR) for _, words in heard] == [at == END for at in causes]
    assert len(site.requests) <= (END + 8) / 5 + 4


async def test_the_night_in_the_town_whose_warning_is_cancelled(home, site):
    site.answer(200, atom(), "application/xml")
    await home.add(site)
    heard = await play(home, site, NIGHTS["NWS"], area="Bonn", all_clear=True)
    (_, _, (at, words)) = heard
    assert (words.startswith(ALL_CLEAR), 0 <= at - PARTIAL_END <= 6) == (True, True)
