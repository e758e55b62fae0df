"""The web page: Jinja templates, plain ES modules and styles, served as they are."""
