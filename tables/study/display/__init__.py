"""The parts of the strategy page and of the hand calculator."""
