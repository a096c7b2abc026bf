"""Tools that find more like an example."""
