def segment(text: str) -> list[str]:
    """The likeliest words under the bundled model. They join back to the text exactly."""
