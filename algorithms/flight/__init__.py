"""Tools for a drone's card."""
