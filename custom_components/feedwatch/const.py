"""Names that several parts share."""

import logging

from homeassistant.util.signal_type import SignalType, SignalTypeFormat

DOMAIN = "feedwatch"
LOGGER = logging.getLogger(__package__)

SUBENTRY_FEED = "feed"
SUBENTRY_OPML = "opml"
SUBENTRY_TOPIC = "topic"

OPTION_KEEP_DAYS = "keep_days"
OPTION_SIDEBAR = "sidebar"

EVENT_NEW_ITEM = f"{DOMAIN}_new_item"
EVENT_NEW_BATCH = f"{DOMAIN}_new_batch"
EVENT_ITEM_UPDATED = f"{DOMAIN}_item_updated"
EVENT_DELIVERY_SENT = f"{DOMAIN}_delivery_sent"
EVENT_DELIVERY_RETRYING = f"{DOMAIN}_delivery_retrying"
EVENT_DELIVERY_FAILED = f"{DOMAIN}_delivery_failed"

SIGNAL_FEED: SignalTypeFormat[()] = SignalTypeFormat(f"{DOMAIN}_feed_{{}}")
"""By feed or topic: something that its entities show may have changed."""
SIGNAL_ANY_FEED: SignalType[str] = SignalType(f"{DOMAIN}_any_feed")
"""The same for all feeds, with the feed's id. Also sent when a feed is added or deleted."""
SIGNAL_LIBRARY: SignalType[()] = SignalType(f"{DOMAIN}_library")
"""Items or their marks have changed."""
SIGNAL_ENTRY: SignalType[()] = SignalType(f"{DOMAIN}_entry")
"""The config entry has been loaded, unloaded or changed."""
SIGNAL_OUTBOX: SignalType[()] = SignalType(f"{DOMAIN}_outbox")
