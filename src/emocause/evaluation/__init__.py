"""Metrics and the protocols that produce the documented figures."""
