"""Views and actions, worked out from a state alone."""
