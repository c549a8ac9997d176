"""Lets Home Assistant's pytest plugin, which is made for the oldest release, load on newer ones."""

from homeassistant.components import logger
from homeassistant.components.logger import helpers

logger._clear_logger_overwrites = helpers._clear_logger_overwrites
