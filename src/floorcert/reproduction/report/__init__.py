"""The page that a reviewer reads."""
