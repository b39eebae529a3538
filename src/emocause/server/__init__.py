"""The HTTP service behind `emocause serve`."""
