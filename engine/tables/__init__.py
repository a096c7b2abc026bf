"""Tables as people type and save them."""
