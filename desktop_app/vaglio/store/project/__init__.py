"""The coordinator's file. It holds the key, so the rater's window never imports this."""
