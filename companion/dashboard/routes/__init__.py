"""The routes, a blueprint in each file."""
