import pytest

from custom_components.feedwatch.source.address import clean_address
from custom_components.feedwatch.source.sites import feeds_of_site

VIDEOS = "https://www.youtube.com/feeds/videos.xml"
REDDIT = "https://www.reddit.com"
REPOSITORY = "https://github.com/some-one/a.js"
ALL = [f"{REPOSITORY}/{kind}.atom" for kind in ("releases", "tags", "commits")]
FEEDS = {
    "youtube.com/channel/UCa-b_1": [f"{VIDEOS}?channel_id=UCa-b_1"],
    "https://m.youtube.com/channel/UCa/videos?si=x": [f"{VIDEOS}?channel_id=UCa"],
    "www.youtube.com/user/someone/": [f"{VIDEOS}?user=someone"],
    "www.youtube.com/playlist?list=PL1&si=x": [f"{VIDEOS}?playlist_id=PL1"],
    "www.youtube.com/watch?v=a&list=PL1": [f"{VIDEOS}?playlist_id=PL1"],
    "reddit.com/r/home_automation/": ["https://www.reddit.com/r/home_automation/.rss"],
    "old.reddit.com/r/a+b/top/?t=week": ["https://www.reddit.com/r/a+b/top/.rss?t=week"],
    "reddit.com/r/a/?utm_source=share": ["https://www.reddit.com/r/a/.rss"],
    "www.reddit.com/u/some-one": ["https://www.reddit.com/user/some-one/.rss"],
    "reddit.com/user/one/submitted/": ["https://www.reddit.com/user/one/submitted/.rss"],
    "reddit.com/r/a?utm_source=share&feed=0f&user=me": [f"{REDDIT}/r/a/.rss?feed=0f&user=me"],
    "reddit.com/u/me/?feed=0f&user=me": [f"{REDDIT}/user/me/.rss?feed=0f&user=me"],
    "old.reddit.com/user/me/saved?feed=0f&user=me": [
        f"{REDDIT}/user/me/saved/.rss?feed=0f&user=me"
    ],
    REPOSITORY: ALL,
    f"{REPOSITORY}.git": ALL,
    f"{REPOSITORY}/?tab=readme#top": ALL,
    f"{REPOSITORY}/releases": ALL[:1],
    f"{REPOSITORY}/releases/latest": ALL[:1],
    f"{REPOSITORY}/commits/latest": [f"{REPOSITORY}/commits/latest.atom"],
    f"{REPOSITORY}/tags/": ALL[1:2],
    f"{REPOSITORY}/commits/release/1.0/": [f"{REPOSITORY}/commits/release/1.0.atom"],
    "bsky.app/profile/one.example.org": ["https://bsky.app/profile/one.example.org/rss"],
    "bsky.app/profile/did:plc:abc/": ["https://bsky.app/profile/did:plc:abc/rss"],
    "social.example/@one": ["https://social.example/@one.rss"],
    "http://nas.local:3000/@one/": ["http://nas.local:3000/@one.rss"],
    "@one@social.example": ["https://social.example/@one.rss"],
    "other.example/@one@social.example": ["https://social.example/@one.rss"],
}


@pytest.mark.parametrize("pasted", FEEDS)
def test_a_sites_page_gives_its_feeds(pasted):
    assert feeds_of_site(clean_address(pasted).url) == FEEDS[pasted]
    assert not any(map(feeds_of_site, FEEDS[pasted]))


@pytest.mark.parametrize(
    "pasted",
    [
        "www.youtube.com/@handle",
        "www.youtube.com/watch?v=a",
        "reddit.com/r/a.rss",
        "reddit.com/user/me/saved.rss?feed=0f&user=me",
        "reddit.com/r/a/comments/1/title",
        "github.com/one",
        "github.com/orgs/one",
        "github.com/one/two/issues",
        "bsky.app/profile/one.example.org/post/1",
        "social.example/@one/123",
        "notreddit.com/r/a",
        "reddit.com.example.org/r/a",
        "example.org/github.com/one/two",
    ],
)
def test_other_addresses_give_none(pasted):
    assert feeds_of_site(clean_address(pasted).url) == []
