"""Builds phrase-based models from parallel text."""
