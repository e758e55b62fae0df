"""From landmarks to what the hands did, whoever signed and wherever the camera stood."""
