"""The review panel. It is imported only when it is first opened."""
