"""The writes that make up a match."""
