"""Tools for reviewing detections and handing them over."""
