"""Decoding whole documents with a phrase-based engine."""
