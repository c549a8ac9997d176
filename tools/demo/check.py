"""The shortest proof that Feedwatch works in a Home Assistant."""

from ..harness import FeedServer, HomeAssistant, wait_until
from .newsroom import Newsroom
from .notifications import Notifications

EVERY_MINUTE = 1440
TIME_LIMIT = 180


def check_new_item_arrives(home: HomeAssistant, server: FeedServer) -> None:
    """Publish an item, and wait until a scheduled poll has brought it to the automation."""
    newsroom, notifications = Newsroom(server), Notifications()
    for url in newsroom.urls:
        home.client.add_feed(url, fetches_per_day=EVERY_MINUTE)
    title = newsroom.publish().title
    wait_until(
        lambda: title in notifications.print_new(home.client),
        f'"{title}" to reach the automation',
        TIME_LIMIT,
    )
