"""What Chemin raises."""


class Error(Exception):
    """A file that cannot be read or written, or a request that cannot be answered. The message names the cause."""


class RequestError(Error, ValueError):
    """A refused request, with the message and the `code` that HTTP gives, such as `NoSegment`."""

    def __init__(self, message: str, code: str = "InvalidValue") -> None:
        super().__init__(message)
        self.code = code


class PlaceWarning(UserWarning):
    """Some places of a table or a batch have no road, so their values are NaN."""
