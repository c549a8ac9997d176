"""Topics, as the page and the card are sent them."""


async def test_a_topic_is_listed_read_and_marked(home, internet, open_socket):
    await home.add(internet.site("Town", "Tram line", "Market"), existing_items="all")
    kim, table = await open_socket(), await open_socket()
    await table.ask("subscribe", view="feeds")
    assert (await table.event())["topics"] == []

    device_id = (await home.call("add_topic", name="Trams", search="tram"))["device_id"]
    (topic,) = (await table.event())["topics"]
    assert (topic["device_id"], topic["name"], topic["unread"]) == (device_id, "Trams", 1)

    target = {"device_id": [device_id]}
    looked = await kim.look(target=target)
    assert ([row["title"] for row in looked["rows"]], looked["unread"]) == (["Tram line"], 1)
    assert [row["name"] for row in (await kim.look(view="schedule", target=target))["rows"]] == [
        "Town"
    ]

    await kim.ask("mark_all_read", through=looked["newest_id"], target=target)
    assert [row["title"] for row in (await kim.look(unread_only=True))["rows"]] == ["Market"]
    assert (await kim.look(view="feeds"))["topics"][0]["unread"] == 0
