"""Sentence-level translation engines behind one protocol."""
