"""When a feed is polled, one poll, and announcing what it found."""
