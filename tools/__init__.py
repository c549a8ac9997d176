"""The programs behind scripts/. None of this is part of the integration."""
