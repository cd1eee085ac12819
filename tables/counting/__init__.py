"""Counting as it is done in a casino: the bet ramp, and casino practice."""
