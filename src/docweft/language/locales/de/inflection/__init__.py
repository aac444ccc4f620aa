"""German: four cases, three adjective declensions, and compounds."""
