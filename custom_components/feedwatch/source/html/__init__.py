"""HTML: the bodies of items, and web pages."""
