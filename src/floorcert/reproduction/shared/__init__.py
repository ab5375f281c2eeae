"""What the analyses and figures of several studies share."""
