"""What people decide about hits, and how that outlives a rerun."""
