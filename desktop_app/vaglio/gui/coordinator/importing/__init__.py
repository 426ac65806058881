"""Dialogs that bring texts or answers into a project."""
