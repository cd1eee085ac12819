"""HTTP only: parse, call a service or a query, render."""
