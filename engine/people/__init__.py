"""Telling people from other odd things, with no labels: drawn figures teach a ranker."""
