"""The models that attempt questions."""
