"""What a live table shows to one viewer. Nothing here holds a secret of the shoe."""
