"""Content that did not come through: dropped or untranslated text, changed numbers, lost negation."""
