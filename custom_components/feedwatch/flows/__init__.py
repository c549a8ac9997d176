"""The dialogs and forms behind `config_flow.py`."""
