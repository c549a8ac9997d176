"""Calls of actions that wait for their time."""
