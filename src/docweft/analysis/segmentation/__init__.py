"""How far annotators agree on meaning units (Williams, Banchs and Li 2013)."""
