"""Finding what differs between two images of one place."""
