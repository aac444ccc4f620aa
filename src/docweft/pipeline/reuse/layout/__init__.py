"""Updates a corrected XML or HTML file in place, so that all that a person did around the words stays."""
