"""Solving each frame's pose from overlapping pictures and GPS, with the tags as priors."""
