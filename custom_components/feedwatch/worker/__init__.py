"""Reading and filtering, off the event loop."""
