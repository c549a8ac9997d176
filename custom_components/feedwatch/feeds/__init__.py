"""The feeds: the collection that owns them and their settings."""
