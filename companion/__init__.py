"""A table companion for the paper card games Barrenia and Kaiju."""
