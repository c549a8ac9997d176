"""The kept items: queries, marks, filters and pruning."""
