"""Finding input files, and writing outputs safely."""
