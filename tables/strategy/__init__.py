"""The stored book and indices of a rule set, and how pages show them and link to them."""
