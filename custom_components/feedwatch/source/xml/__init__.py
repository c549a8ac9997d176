"""Reading RSS and Atom."""
