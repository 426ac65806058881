"""Dialogs in which a model writes or judges texts."""
