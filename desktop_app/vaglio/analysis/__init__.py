"""Statistics: tables in, result values out."""
