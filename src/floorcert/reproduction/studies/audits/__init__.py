"""An audit of a user's own worlds and arms."""
