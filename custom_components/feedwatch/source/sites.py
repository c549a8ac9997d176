"""The feeds of well-known sites, whose pages name none or refuse to be read."""

import re
from urllib.parse import urlsplit

_YOUTUBE = r"(?:www\.|m\.|music\.)?youtube\.com"
_VIDEOS = "https://www.youtube.com/feeds/videos.xml"
_REDDIT = r"(?:www\.|old\.|new\.|m\.)?reddit\.com"
_REPOSITORY = (
    r"(?:www\.)?github\.com/(?!(?:orgs|users|topics|sponsors|settings|marketplace)/)"
    r"([\w-]+/[\w.-]+?)(?<!\.atom)(?:\.git)?"
)
_GITHUB = r"https://github.com/\1"
_END = r"/?(?:\?.*)?"
_ADDED_BY_SHARING = ("utm_", "share_id=")

# An address without its scheme, and its feeds with the best first. The first row that fits counts.
_SITES: dict[str, tuple[str, ...]] = {
    rf"{_YOUTUBE}/channel/(UC[\w-]+)(?:/\w+)?{_END}": (rf"{_VIDEOS}?channel_id=\1",),
    rf"{_YOUTUBE}/user/([\w.-]+)(?:/\w+)?{_END}": (rf"{_VIDEOS}?user=\1",),
    rf"{_YOUTUBE}/(?:playlist|watch)\?(?:.*&)?list=([\w-]+)(?:&.*)?": (
        rf"{_VIDEOS}?playlist_id=\1",
    ),
    # Only a handle's page knows its channel, and it names the feed.
    rf"{_YOUTUBE}/.*": (),
    # Reddit's query holds the order of a list, and the `feed` and `user` that open a private one.
    rf"{_REDDIT}/r/([\w+]+(?:/(?:new|hot|top|rising))?)/?(\?.*)?": (
        r"https://www.reddit.com/r/\1/.rss\2",
    ),
    rf"{_REDDIT}/u(?:ser)?/([\w-]+(?:/(?:submitted|comments|saved|upvoted))?)/?(\?.*)?": (
        r"https://www.reddit.com/user/\1/.rss\2",
    ),
    rf"{_REPOSITORY}/(releases|tags|commits(?:/[\w./-]+?)?)(?<!\.atom)(?:/latest)?{_END}": (
        rf"{_GITHUB}/\2.atom",
    ),
    rf"{_REPOSITORY}{_END}": tuple(
        f"{_GITHUB}/{kind}.atom" for kind in ("releases", "tags", "commits")
    ),
    rf"bsky\.app/profile/([\w.:-]+){_END}": (r"https://bsky.app/profile/\1/rss",),
    # Mastodon is on any host. It shows another server's profile, but has no feed of it.
    rf"[^/]+/@(\w+)@([a-z\d-]+(?:\.[a-z\d-]+)+)(?<!\.rss){_END}": (r"https://\2/@\1.rss",),
    r"([^/]+/@\w+)/?": (r"\g<scheme>://\1.rss",),
}


def feeds_of_site(url: str) -> list[str]:
    """Return the feeds that a page's address tells of, with no request."""
    parts = urlsplit(url)
    query = "&".join(p for p in parts.query.split("&") if not p.startswith(_ADDED_BY_SHARING))
    scheme, _, rest = parts._replace(query=query).geturl().partition("://")
    for page, feeds in _SITES.items():
        if match := re.fullmatch(page, rest, re.ASCII):
            return [match.expand(feed.replace(r"\g<scheme>", scheme)) for feed in feeds]
    return []
