"""Discourse phenomena, one module or small package each."""
