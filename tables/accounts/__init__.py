"""Guests, signing up, logging in and a player's own account."""
