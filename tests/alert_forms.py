"""Entries in the form of each weather service. Times are minutes after `START`."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

START = datetime(2027, 3, 26, 21, tzinfo=UTC)
CAP = "urn:oasis:names:tc:emergency:cap:1.2"
ZONES = {"Essen": "NWZ001", "Bonn": "NWZ002", "Gießen": "HEZ003"}


def moment(minutes):
    return START + timedelta(minutes=minutes)


def iso(minutes):
    return moment(minutes).isoformat() if isinstance(minutes, int) else minutes


def seconds(minutes):
    return int(moment(minutes).timestamp())


def elements(prefix="", **values):
    return "".join(
        f"<{prefix}{name}>{value}</{prefix}{name}>"
        for name, given in values.items()
        for value in (given if isinstance(given, list) else [given])
        if value is not None
    )


def pair(name, value):
    return value and elements(valueName=name, value=value)


def atom(*entries):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:cap="{CAP}"><title>Weather</title>'
        f"{elements(entry=list(entries))}</feed>"
    )


def rss(*items):
    is_gdacs = any("<gdacs:" in item for item in items)
    namespaces = 'xmlns:gdacs="http://www.gdacs.org" xmlns:georss="http://www.georss.org/georss"'
    return (
        f'<rss version="2.0" {namespaces * is_gdacs}><channel><title>Weather</title>'
        f"{elements(item=list(items))}</channel></rss>"
    )


def vtec(action="NEW", ends=240, event="HW.W.0011", kind="O"):
    end = "000000T0000Z" if ends is None else f"{moment(ends):%y%m%dT%H%MZ}"
    return f"/{kind}.{action}.KESN.{event}.000000T0000Z-{end}/"


def nws(name, sent=0, code=None, areas=("Essen",), expires=60, event_ends=None, **cap):
    cap = {"event": "High Wind Warning", "severity": "Severe", "status": "Actual"} | cap
    return elements(
        id=f"https://example.org/{name}",
        title=f"{cap['event']} issued {moment(sent):%B %d at %H:%M} by NWS",
        updated=iso(sent),
        summary="Gusts to 70 mph.",
    ) + elements(
        "cap:",
        effective=iso(sent),
        expires=iso(expires),
        areaDesc="; ".join(areas),
        geocode=pair("FIPS6", "002185") + pair("UGC", " ".join(ZONES[area] for area in areas)),
        parameter=[pair("VTEC", code or vtec()), pair("eventEndingTime", iso(event_ends))],
        **cap,
    )


def meteoalarm(name, sent=0, area="Essen", kind="Alert", ends=240, starts=0, language="en", **cap):
    cap = {"event": "Orange wind warning", "severity": "Severe", "status": "Actual"} | cap
    return (
        elements(
            id=f"https://example.org/{name}?area={area}&amp;language={language}",
            title=f"{cap['event']} issued for Germany - {area}",
            updated=iso(sent),
        )
        + f'<link href="https://example.org/" hreflang="{language}"/>'
        + elements(
            "cap:",
            identifier=name,
            message_type=kind,
            sent=iso(sent),
            onset=iso(starts),
            expires=iso(ends),
            areaDesc=area,
            **cap,
        )
    )


def info(areas=("Essen",), ends=240, **values):
    values = {"event": "Storm", "severity": "Severe", "description": "Stay in."} | values
    blocks = [area if "<" in area else elements(areaDesc=area) for area in areas]
    return elements(**values, expires=iso(ends), area=blocks)


def cap(name, sent=0, *infos, kind="Alert", references=(), status="Actual"):
    named = " ".join(f"office@example.org,{earlier},{iso(0)}" for earlier in references)
    alert = elements(
        identifier=name,
        sent=iso(sent),
        status=status,
        msgType=kind,
        references=named or None,
        info=list(infos),
    )
    return (
        elements(id=f"urn:{name}", title="Storm", updated=iso(sent))
        + f'<content type="text/xml"><alert xmlns="{CAP}">{alert}</alert></content>'
    )


def gdacs(level="Orange", sent=0, point="-17.8 178.0", name="TC1"):
    return (
        elements(
            guid=name, title=f"{level} alert for {name}", pubDate=format_datetime(moment(sent))
        )
        + elements("georss:", point=point)
        + elements(
            "gdacs:",
            alertlevel=level,
            eventtype="TC",
            fromdate=format_datetime(moment(0)),
            todate=format_datetime(moment(sent)),
            country="Fiji, Tonga",
            iso3="FJI",
        )
    )


def bom(title="Frost Warning for Mallee", sent=0, product="IDV28000"):
    address = f"http://example.org/products/{product}.shtml"
    return elements(
        title=f"{moment(sent):%d/%H:%M} EST {title}",
        link=address,
        guid=address,
        pubDate=format_datetime(moment(sent)),
    )
