"""What each press and scan means at this moment."""
