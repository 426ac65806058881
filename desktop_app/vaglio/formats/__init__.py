"""Outside files, to and from domain values."""
