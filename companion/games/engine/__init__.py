"""What both games share: the state, commands, moves, and the agenda that plays them."""
