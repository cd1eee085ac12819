"""Custom rules: entering them, saving them under a name, and sharing them."""
