"""The transaction that stores a handler's writes and removes its update from the inbox."""

from collections.abc import Callable


class UpdateTransaction:
    """Opened as late as possible, since SQLite allows one writer at a time."""

    def __init__(self, open_transaction: Callable[[], object] | None = None) -> None:
        """Without `open_transaction`, the caller already has a transaction open."""
        self._open = open_transaction
        self._writes: list[Callable[[], None]] = []

    def begin(self) -> None:
        """Use cases called after this take effect exactly once. No slow call may follow."""
        if self._open is not None:
            self._open()
            self._open = None

    def defer(self, write: Callable[[], None]) -> None:
        self._writes.append(write)

    def flush(self) -> None:
        self.begin()
        for write in self._writes:
            write()
