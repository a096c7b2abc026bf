"""Tools that group pixels or rows."""
