"""Over any night of any service: the sensor is on while an alert is, and each ends once."""

from collections import Counter
from dataclasses import dataclass, replace

from hypothesis import given
from hypothesis import strategies as st

from ..alert_forms import ZONES, cap, info, meteoalarm, nws, vtec
from .alert_reader import AlertReader
from .builders import seeded

EVENTS = ("Wind", "Flood", "Frost")
events, towns = st.sampled_from(EVENTS), st.sampled_from(sorted(ZONES))
severities, minutes = st.sampled_from(["Moderate", "Severe", "Extreme"]), st.integers(1, 60)
steps = st.lists(
    st.one_of(
        st.tuples(st.just("issue"), events, st.sets(towns, min_size=1), severities, minutes),
        st.tuples(st.just("reissue"), events, severities, minutes),
        st.tuples(st.just("cancel"), events, st.sets(towns, min_size=1)),
        st.tuples(st.just("withdraw"), events),
        st.tuples(st.just("drill"), events),
        st.tuples(st.just("wait"), minutes),
        st.tuples(st.just("server"), st.sampled_from(["up", "up", "down"])),
    ),
    min_size=8,
    max_size=30,
)


@dataclass(frozen=True)
class Bulletin:
    name: str
    sent: int
    number: int
    event: str
    areas: tuple[str, ...]
    severity: str
    ends: int
    kind: str = "Alert"
    earlier: tuple[str, ...] = ()
    status: str = "Actual"


def of_nws(b):
    action = {"Alert": "NEW", "Update": "CON", "Cancel": "CAN"}[b.kind]
    code = vtec(action, b.ends, f"{b.event[:2].upper()}.W.{b.number:04}")
    traits = {"event": b.event, "severity": b.severity, "status": b.status}
    return [nws(b.name, b.sent, code, b.areas, expires=b.sent + 1, **traits)]


def of_meteoalarm(b):
    traits = {"event": b.event, "severity": b.severity, "status": b.status}
    return [meteoalarm(b.name, b.sent, area, b.kind, b.ends, **traits) for area in b.areas]


def of_cap(b):
    block = info(b.areas, b.ends, event=b.event, severity=b.severity)
    return [cap(b.name, b.sent, block, kind=b.kind, references=b.earlier, status=b.status)]


class Night:
    """What is true, what the service lists of it, and a reader that polls after each step."""

    def __init__(self, form, keeps_replaced):
        self.form, self.keeps_replaced = form, keeps_replaced
        self.reader, self.minute, self.is_up = AlertReader(), 1, True
        self.warnings, self.known, self.listed = {}, {}, []
        self.told = Counter()

    def issue(self, event, areas, severity, length):
        if event not in self.warnings:
            self.withdraw(event)
            self._publish(self._new(event, tuple(sorted(areas)), severity, length))

    def reissue(self, event, severity, length):
        if old := self.warnings.get(event):
            self._publish(self._after(old, "Update", severity=severity, ends=self.minute + length))

    def cancel(self, event, areas):
        if (old := self.warnings.get(event)) and (gone := tuple(sorted(areas & {*old.areas}))):
            self.listed.append(self._after(old, "Cancel", areas=gone))
            rest = tuple(area for area in old.areas if area not in gone)
            self.warnings[event] = replace(old, areas=rest)

    def withdraw(self, event):
        self.warnings.pop(event, None)
        self.listed = [bulletin for bulletin in self.listed if bulletin.event != event]

    def drill(self, event):
        self.listed.append(replace(self._new(event, ("Essen",), "Extreme", 99), status="Exercise"))

    def wait(self, length):
        self.minute += length

    def server(self, state):
        self.is_up = state == "up"

    def poll(self):
        self.minute += 1
        self.warnings = self._in_force(self.warnings)
        if self.is_up:
            entries = (entry for bulletin in self.listed[::-1] for entry in self.form(bulletin))
            self.told.update(self.reader.at(self.minute, *entries))
        else:
            self.told.update(self.reader.failing(self.minute))
        self.known = self._in_force(self.warnings if self.is_up else self.known)

    def count(self, number, *words):
        return sum(self.told[f"{word} {number}"] for word in words)

    def _in_force(self, warnings):
        return {event: b for event, b in warnings.items() if b.areas and b.ends > self.minute}

    def _new(self, event, areas, severity, length):
        at = self.minute
        return Bulletin(f"m{at}", at, at, event, areas, severity, at + length)

    def _after(self, old, kind, **changes):
        earlier, at = (*old.earlier, old.name), self.minute
        return replace(old, name=f"m{at}", sent=at, kind=kind, earlier=earlier, **changes)

    def _publish(self, bulletin):
        if not self.keeps_replaced:
            self.withdraw(bulletin.event)
        self.warnings[bulletin.event] = bulletin
        self.listed.append(bulletin)


@seeded
@given(
    st.sampled_from(
        [(of_nws, False), (of_nws, True), (of_cap, False), (of_cap, True), (of_meteoalarm, False)]
    ),
    steps,
)
def test_the_sensor_is_true_and_each_alert_ends_once(service, steps):
    night = Night(*service)
    reader = night.reader
    for name, *arguments in [*steps, ("server", "up"), ("wait", 61)]:
        getattr(night, name)(*arguments)
        night.poll()
        alerts = [item.alert for item in reader.active]
        assert sorted((a.event, sorted(a.areas), a.severity) for a in alerts) == sorted(
            (b.event, list(b.areas), b.severity.lower()) for b in night.known.values()
        )
        assert reader.summary.count == len(night.known)
        for number, key in enumerate(reader.keys, 1):
            is_active = key in {item.key for item in reader.active}
            ends = night.count(number, "cancelled", "withdrawn", "expired", "expired?")
            assert (night.count(number, "new"), ends) == (1, 0 if is_active else 1)
        assert {item.key for item in reader.active} <= {*reader.keys}
    for number in range(1, len(reader.keys) + 1):
        assert night.count(number, "confirmed") == night.count(number, "expired?")
