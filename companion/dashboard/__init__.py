"""The phone dashboard and the HTTP API: Flask on waitress."""
