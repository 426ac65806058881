"""The rater's window."""
