"""The judge: a masked language model that says which of two wordings reads better. It sees no source."""
