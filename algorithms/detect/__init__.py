"""Tools that score pixels, and those that come before and after them."""
