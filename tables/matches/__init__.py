"""Duplicate blackjack: everyone plays the same cards."""
