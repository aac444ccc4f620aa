"""Labels for English *it*, after Novák, Nedoluzhko and Žabokrtský (2013)."""
