"""The routes, a blueprint in each file. `flask_app` puts them together."""
