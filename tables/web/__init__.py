"""What stands between a request and its view: logins, rate limits, repeats and the doorbell."""
