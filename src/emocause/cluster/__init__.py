"""The parts of `emocause.spark`."""
