"""The public solver pages: the strategy chart and the hand calculator."""
