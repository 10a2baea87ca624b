"""A small shop, so that Django's admin has something to show."""
