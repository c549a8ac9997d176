"""The feeds: the collection that owns them, their settings and their library."""
