"""A quality gate for educational question banks kept as YAML."""

__version__ = "0.1.0"
