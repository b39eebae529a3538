"""Readers and splits for the corpora that models learn from."""
