"""The drills at /train/."""
