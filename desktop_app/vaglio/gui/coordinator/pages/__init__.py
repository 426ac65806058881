"""The pages of an open project, and the parts that only one of them has."""
