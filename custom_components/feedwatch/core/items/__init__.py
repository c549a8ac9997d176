"""Items: what they hold, which pass a filter, which are announced, and how long they stay."""
