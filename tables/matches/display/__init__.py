"""Results, with no more in them than the viewer may know."""
