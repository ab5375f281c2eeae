"""What the formal arms output where they do certify."""
