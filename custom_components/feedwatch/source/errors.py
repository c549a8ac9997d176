"""Why a feed could not be read."""


class FeedError(Exception):
    """A failure that a user can be told about.

    `reason` is a translation key and `details` are its placeholders. They never hold a
    password, a header value or a query string.
    """

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = {name: str(value) for name, value in details.items()}


class RateLimitedError(FeedError):
    """The server asks for a pause. `retry_after` is its header, as it was sent."""

    def __init__(self, *, status: int, host: str, retry_after: str | None) -> None:
        super().__init__("rate_limited", status=status)
        self.host = host
        self.retry_after = retry_after
