"""A real Home Assistant process and a feed server, both on loopback."""

from .client import Client, CommandError
from .feeds import Feed, Item
from .instance import HomeAssistant
from .server import Document, FeedServer
from .waiting import wait_until

__all__ = [
    "Client",
    "CommandError",
    "Document",
    "Feed",
    "FeedServer",
    "HomeAssistant",
    "Item",
    "wait_until",
]
