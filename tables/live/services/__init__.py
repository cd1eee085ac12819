"""The writes at a live table. Each is one transaction, under the lock of the table's row."""
