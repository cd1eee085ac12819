"""A player's rounds, sessions and shoes, their profile and their exports."""
