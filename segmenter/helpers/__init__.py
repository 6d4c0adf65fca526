"""The parts of `Segmenter` that are not compiled. Most are imported on first use."""
