"""The response models of REST."""
