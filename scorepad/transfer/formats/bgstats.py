"""What the reader and the writers of BG Stats' JSON agree on."""

PREFIX = "bgstats:"


def id_from(uuid: str) -> str:
    """Returns the id of a record that a file gives this UUID, in either letter case."""
    return uuid and PREFIX + uuid.lower()[:100]
