"""A study whose design is a user's own file."""
