"""What the demo puts into Home Assistant."""

from ..harness import HomeAssistant

DASHBOARD_PATH = "feedwatch-demo"
DASHBOARD = {
    "title": "Headlines",
    "views": [
        {
            "title": "Headlines",
            "type": "sections",
            "max_columns": 2,
            "sections": [
                {"type": "grid", "cards": [{"type": "custom:feedwatch-card"}]},
                {"type": "grid", "cards": [{"type": "custom:feedwatch-card", "view": "schedule"}]},
            ],
        }
    ],
}
AUTOMATION = {
    "id": "notify_of_new_items",
    "alias": "Notify of new items",
    "triggers": [{"trigger": "feedwatch.new_item"}],
    "actions": [
        {
            "action": "persistent_notification.create",
            "data": {
                "title": "{{ trigger.item.feed_name }}",
                "message": "{{ trigger.item.title }}",
            },
        }
    ],
}


def furnish(home: HomeAssistant) -> None:
    """Add Feedwatch, the automation, and a dashboard that opens first."""
    home.client.set_up_feedwatch()
    home.set_automations([AUTOMATION])
    home.client.add_dashboard(DASHBOARD_PATH, DASHBOARD)
    home.client.command(
        "frontend/set_system_data", key="core", value={"default_panel": DASHBOARD_PATH}
    )
