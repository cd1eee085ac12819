"""What the planner draws."""
