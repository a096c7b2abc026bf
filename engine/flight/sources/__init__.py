"""Where frames come from: photos, mosaics and videos."""
