"""A round as it lies on the felt, without the hole card."""
