"""What presses and scans mean, and what the displays show. No hardware is touched here."""
