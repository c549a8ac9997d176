"""A client that someone else wrote syncs with a Home Assistant process. It needs no browser."""

import google_reader as api
import requests

from tools.harness import Feed, Item


def test_google_reader_logs_in_syncs_and_marks(home, server):
    feed = Feed("News", [Item(title, "<p>Text</p>") for title in ("One", "Two", "Three")])
    home.client.add_feed(server.serve("/news", feed.document), existing_items="all")
    made = home.client.command("feedwatch/app_passwords/create", name="Script")
    with requests.Session() as session:
        session.trust_env = False
        client = api.Client(f"{home.url}/api/feedwatch/reader", session)
        auth = client.login(made["username"], made["password"])
        token = client.get_token(auth)
        (subscription,) = client.list_subscriptions(auth)
        assert client.edit_subscription(
            auth, token, subscription.id, "edit", add_label_id="user/-/label/Town"
        )
        assert [tag.id for tag in client.list_tags(auth)][-1] == "user/-/label/Town"

        def unread():
            page = client.get_stream_items_ids(
                auth, subscription.id, exclude_target=api.STREAM_READ
            )
            return [ref.id for ref in page.item_refs]

        first, *_ = found = client.get_stream_items_contents(auth, token, unread()).items
        assert {(item.summary.content, item.origin.title) for item in found} == {
            ("<p>Text</p>", "News")
        }
        client.edit_tags(auth, token, [first.id], [api.STREAM_READ, api.STREAM_STARRED])
        assert len(unread()) == 2
        (saved,) = home.client.ask("feedwatch.get_items", saved_only=True)["items"]
        assert (saved["title"], saved["read"]) == (first.title, True)
        client.mark_all_as_read(auth, token, api.STREAM_READING_LIST)
        assert unread() == []
