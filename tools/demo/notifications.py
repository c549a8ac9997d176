"""The notifications that the demo's automation makes."""

from ..harness import Client


class Notifications:
    """Prints each notification once."""

    def __init__(self) -> None:
        self._printed: set[str] = set()

    def print_new(self, client: Client) -> list[str]:
        """Print the notifications that have appeared, and return their item titles."""
        present = client.command("persistent_notification/get")
        new = [each for each in present if each["notification_id"] not in self._printed]
        for each in new:
            self._printed.add(each["notification_id"])
            print(f"{each['title']}: {each['message']}", flush=True)
        return [each["message"] for each in new]
