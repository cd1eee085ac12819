"""What templates and exports get. Nothing here holds a card that the player may not see."""
