"""Trains the classifier that says how Czech renders an English *it*."""
