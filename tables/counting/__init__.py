"""Casino practice: counting at a full table, with no help."""
