"""When each feed is polled, and what its server is owed."""
