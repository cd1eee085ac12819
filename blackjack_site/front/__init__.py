"""What `serve` runs: an ASGI application that does all the waiting, so that no thread has to."""
