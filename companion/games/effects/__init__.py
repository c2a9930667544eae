"""The effect language: sentences parsed into data (model, parser, printer), and played (the rest)."""
