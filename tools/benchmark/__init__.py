"""What Feedwatch costs in a real Home Assistant. docs/performance.md gives the method."""
