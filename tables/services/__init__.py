"""Every write to the database, each in one transaction."""
