"""Moved."""

from .migrations import MIGRATIONS, migrate, version_of

__all__ = ["MIGRATIONS", "migrate", "version_of"]
