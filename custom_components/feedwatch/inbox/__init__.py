"""News that waits for automations."""
