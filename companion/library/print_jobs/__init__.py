"""What needs printing, and the files that were made. `printing` draws the cards."""
