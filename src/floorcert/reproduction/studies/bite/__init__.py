"""The bite: how fast the labels needed grow as the floor nears the frontier."""
