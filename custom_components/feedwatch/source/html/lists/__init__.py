"""Pages that have no feed: the lists that they hold, and the rows of one as items."""
