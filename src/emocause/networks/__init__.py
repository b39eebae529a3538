"""PyTorch modules, and nothing else."""
