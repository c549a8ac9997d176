import pytest

from custom_components.feedwatch.source.address import (
    Address,
    absolute,
    clean_address,
    host_of,
    same_origin,
    without_secrets,
)
from custom_components.feedwatch.source.errors import FeedError


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("  https://example.org/feed \n", "https://example.org/feed"),
        ("\u200b<https://example.org/feed>\xa0", "https://example.org/feed"),
        ("HTTP://Example.ORG:80/Feed#top", "http://example.org/Feed"),
        ("example.org", "https://example.org/"),
        ("//example.org/feed", "https://example.org/feed"),
        ("example.org:8443/f?u=http://a", "https://example.org:8443/f?u=http://a"),
        ("feed://example.org/feed", "https://example.org/feed"),
        ("itpc://example.org/feed", "https://example.org/feed"),
        ("feed:http://example.org/feed", "http://example.org/feed"),
        ("feed://https://example.org/feed", "https://example.org/feed"),
        ("192.168.1.5:8080/feed", "http://192.168.1.5:8080/feed"),
        ("[::1]:8080", "http://[::1]:8080/"),
        ("nas:8080/feed", "http://nas:8080/feed"),
        ("nas.local/feed", "http://nas.local/feed"),
        ("https://bücher.example/ü b", "https://xn--bcher-kva.example/%C3%BC%20b"),
        ("https://example.org/a%2Fb?s=x%2Fy%3D", "https://example.org/a%2Fb?s=x%2Fy%3D"),
    ],
)
def test_pasted(text, url):
    assert clean_address(text) == Address(url)
    assert clean_address(url) == Address(url)


@pytest.mark.parametrize(
    ("text", "username", "password"),
    [
        ("https://reader:secret@example.org/", "reader", "secret"),
        ("reader:secret@example.org", "reader", "secret"),
        ("https://a%40b:p@s%2Fs@example.org/", "a@b", "p@s/s"),
        ("https://token@example.org/", "token", None),
    ],
)
def test_credentials_leave_the_address(text, username, password):
    assert clean_address(text) == Address("https://example.org/", username, password)


@pytest.mark.parametrize(
    "text",
    [
        *("", "  ", "https://", "not an address", "/feed", "ftp://example.org/", "file:///a"),
        *("javascript:alert(1)", "mailto:a@example.org", "http://[", "http://a..b/"),
        *("http://example.org:99999/", "http://example.org:0/", "http://\ud800/"),
        *(f"http://{'a' * 64}.org/", f"http://example.org/{'a' * 5000}"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_invalid(text):
    with pytest.raises(FeedError, match="invalid_url"):
        clean_address(text)


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("https://a:b@EXAMPLE.org:443/b?c", True),
        ("http://example.org/", False),
        ("https://example.org:8443/", False),
        ("https://www.example.org/", False),
        ("nonsense", False),
    ],
)
def test_same_origin(other, same):
    assert same_origin("https://example.org/a", other) is same


def test_host():
    assert host_of("https://a:b@Example.org.:8443/") == "example.org"


def test_without_secrets():
    assert without_secrets("https://a:b@example.org:8443/f?t=1#x") == "https://example.org:8443/f"
    assert without_secrets("http://a:b@[") == ""


@pytest.mark.parametrize(
    ("reference", "url"),
    [
        (" ../ü b ", "https://example.org/ü%20b"),
        ('//cdn.example.org/<">', "https://cdn.example.org/%3C%22%3E"),
        ("/\ud800", "https://example.org/%3F"),
        *((text, None) for text in (None, "", "data:,a", "java\nscript:a", "http://[", "//a b")),
        ("a" * 5000, None),
    ],
    ids=lambda text: ascii(text)[:30],
)
def test_absolute(reference, url):
    assert absolute(reference, "https://example.org/a/feed") == url
