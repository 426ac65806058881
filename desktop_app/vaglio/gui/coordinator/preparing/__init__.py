"""Dialogs that make a corpus fit to hand out."""
