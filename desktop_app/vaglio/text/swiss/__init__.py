"""Checks on translations of Swiss legal texts between German, French and Italian."""
