"""The OLED displays, from the scene down to the bus."""
