"""Trains the coreference model on GUM."""
