"""The release check's comparison of our requirements with Home Assistant's."""

import json

from tools.release import not_admitted, pins_of

OURS = ["lxml>=6.0,<7", "python-dateutil>=2.9"]


def test_pins_come_from_the_constraints_and_the_integrations(tmp_path):
    (tmp_path / "package_constraints.txt").write_text("# Why\n\nPython_DateUtil==2.8.0\nyarl==1\n")
    for domain, manifest in {"a": {"requirements": ["lxml==6.1", "lxml-x==1"]}, "b": {}}.items():
        (folder := tmp_path / "components" / domain).mkdir(parents=True)
        (folder / "manifest.json").write_text(json.dumps(manifest))
    assert pins_of(tmp_path, OURS) == ["Python_DateUtil==2.8.0", "lxml==6.1"]


def test_a_pin_outside_our_range_is_named():
    pins = ["Python_DateUtil==2.8.0", "lxml==6.1", "lxml==7.0"]
    assert not_admitted(pins, OURS) == ["Python_DateUtil==2.8.0", "lxml==7.0"]
