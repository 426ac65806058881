"""Measures of a text."""
