"""Dialogs that decide who rates what."""
