"""Home Assistant's own notifications, which the tests' automations and deliveries send."""

NOTIFY_OF_NEW_ITEMS = {
    "id": "notify_of_new_items",
    "triggers": [{"trigger": "feedwatch.new_item"}],
    "actions": [
        {
            "action": "persistent_notification.create",
            "data": {"message": "{{ trigger.item.title }}"},
        }
    ],
}


def messages(home):
    return [one["message"] for one in home.client.command("persistent_notification/get")]


def open_drawer(page):
    """Return the messages in the sidebar's drawer."""
    page.get_by_role("button", name="Notifications").click()
    return page.locator("notification-drawer").get_by_role("paragraph")
