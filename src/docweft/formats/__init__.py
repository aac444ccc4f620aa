"""File formats behind one protocol."""
