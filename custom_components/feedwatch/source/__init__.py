"""The outside world: addresses, requests and documents. Nothing here knows Home Assistant."""
