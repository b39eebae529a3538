"""From text to Document: the analyzer, its arrays, decoding and model folders."""
