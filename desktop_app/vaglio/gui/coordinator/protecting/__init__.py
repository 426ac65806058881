"""Passphrases and backups."""
