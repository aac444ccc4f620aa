"""Learns feature weights on whole documents."""
