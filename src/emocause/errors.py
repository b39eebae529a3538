"""What the library raises. Every message is one line that names the cause and the remedy."""


class EmocauseError(Exception):
    """A call, a file, a model folder or a text was refused. `code` says which kind of fault."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
