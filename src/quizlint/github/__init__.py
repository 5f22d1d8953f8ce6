"""A run on GitHub Actions: the event, the commits to compare, and what is published."""
