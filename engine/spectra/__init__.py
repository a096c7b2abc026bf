"""Finding a known material by its spectrum."""
