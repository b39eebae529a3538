"""The training loop, its recipes, distillation and export."""
