"""What templates draw. Nothing here holds a card that the player may not see."""
