"""Everything around the cards. Any feature with a table builds a `TableState` from these."""
