"""Faults against a real Home Assistant process. docs/performance.md gives the method."""
