"""Tables at which friends, strangers and bots share one shoe."""
