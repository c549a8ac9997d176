"""Names that several parts share."""

import logging

DOMAIN = "feedwatch"
LOGGER = logging.getLogger(__package__)

SUBENTRY_FEED = "feed"
SUBENTRY_OPML = "opml"

NEW_ITEM = "new_item"
NEW_BATCH = "new_batch"
ITEM_UPDATED = "item_updated"

EVENT_NEW_ITEM = f"{DOMAIN}_{NEW_ITEM}"
EVENT_NEW_BATCH = f"{DOMAIN}_{NEW_BATCH}"
EVENT_ITEM_UPDATED = f"{DOMAIN}_{ITEM_UPDATED}"
EVENT_DELIVERY_SENT = f"{DOMAIN}_delivery_sent"
EVENT_DELIVERY_FAILED = f"{DOMAIN}_delivery_failed"
