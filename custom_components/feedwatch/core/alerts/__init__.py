"""Alerts: which messages are one alert, and when it ends."""
