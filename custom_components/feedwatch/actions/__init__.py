"""What the actions do. `services.py` registers them."""
