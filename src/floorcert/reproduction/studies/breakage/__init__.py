"""What happens when the weights vary inside cells."""
