"""Plain text handling: clauses, the model's copy of a text, keywords and windows."""
