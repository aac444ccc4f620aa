"""Terminal, JSON, CSV and HTML views of findings and scores."""
