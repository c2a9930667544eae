"""Card text to ability trees, and back."""
