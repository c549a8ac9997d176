"""The websocket between the browser and Home Assistant, for what a network can do to it."""

import json


class Wire:
    """Passes everything on, through hooks that a test may replace."""

    def __init__(self, page):
        self.subscriptions = set()
        """The ids of Feedwatch's subscriptions that are open on the current socket."""
        self.on_subscribe = self.send
        self.on_command = self.send
        self.on_text_to_browser = lambda text: text
        self._up = True
        page.route_web_socket("**/api/websocket", self._connect)

    def send(self, message):
        self._server.send(json.dumps(message))

    def cut(self):
        self._up = False
        self._server.close()
        self._browser.close()

    def mend(self):
        self._up = True

    def _connect(self, browser):
        if not self._up:
            browser.close()
            return
        self.subscriptions = set()
        self._browser, self._server = browser, browser.connect_to_server()
        browser.on_message(self._from_browser)
        self._server.on_message(lambda text: browser.send(self.on_text_to_browser(text)))

    def _from_browser(self, text):
        message = json.loads(text)
        if message["type"] == "unsubscribe_events":
            self.subscriptions.discard(message["subscription"])
        if message["type"] == "feedwatch/subscribe":
            self.subscriptions.add(message["id"])
            self.on_subscribe(message)
        else:
            self.on_command(message)
