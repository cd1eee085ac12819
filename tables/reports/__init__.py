"""Showing many rows: in pages, as a graph, or as a spreadsheet."""
