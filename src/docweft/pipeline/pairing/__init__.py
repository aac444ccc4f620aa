"""A source beside its translation: files, then segments, then sentences."""
