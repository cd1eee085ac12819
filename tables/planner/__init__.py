"""The trip planner: what a bet ramp wins and risks in any game, and the ramps that are saved."""
