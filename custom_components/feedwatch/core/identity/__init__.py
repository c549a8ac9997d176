"""Which item of a document is which remembered one."""
