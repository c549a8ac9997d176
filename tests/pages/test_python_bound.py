"""readability-lxml declares an upper bound on Python, which must never stop Feedwatch's set-up."""

from zipfile import ZipFile

from homeassistant.util.package import install_package


def test_home_assistants_installer_ignores_an_upper_bound_on_python(tmp_path, monkeypatch):
    files = {
        "METADATA": "Metadata-Version: 2.1\nName: bound\nVersion: 1\nRequires-Python: <3.10\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with ZipFile(tmp_path / "bound-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("bound.py", "")
        for name, text in files.items():
            wheel.writestr(f"bound-1.dist-info/{name}", text)
    index = tmp_path / "simple" / "bound"
    index.mkdir(parents=True)
    (index / "index.html").write_text(
        "<a href='../../bound-1-py3-none-any.whl' data-requires-python='&lt;3.10'>1</a>"
    )
    monkeypatch.setenv("UV_DEFAULT_INDEX", index.parent.as_uri())
    for name in ("UV_OFFLINE", "UV_NO_CACHE", "UV_NO_CONFIG"):
        monkeypatch.setenv(name, "1")
    assert install_package("bound", target=str(tmp_path / "installed"))
    assert (tmp_path / "installed" / "bound.py").exists()
