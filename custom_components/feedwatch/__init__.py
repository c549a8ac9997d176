"""Feedwatch."""
