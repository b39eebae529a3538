"""Cause themes and the HTML report."""
