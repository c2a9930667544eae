"""Plays ability trees."""
