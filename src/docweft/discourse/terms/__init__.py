"""Terms, names and the glossary."""
