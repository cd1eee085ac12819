"""The strategy chart and the hand calculator."""
