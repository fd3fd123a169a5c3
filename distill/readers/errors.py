"""The ways in which reading fails."""

from store.errors import InputError

WHAT_IS_READ = "Give Phoenix a chat export, or a chat copied as text."
FETCH_AGAIN = "Download or copy it again."


class NotAChatError(InputError):
    """A sound file of another kind. Among other files it is skipped."""

    def __init__(self, cause: str, next_step: str = WHAT_IS_READ) -> None:
        super().__init__(cause, next_step)


class WrongDownloadError(NotAChatError):
    """A file from a chat vendor that holds no chats. Its next step says where they are."""


class BrokenRecordError(Exception):
    """One record cannot be used. It is counted, and reading goes on."""


def unreadable(source: str, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError(f"{source} does not exist.", "Check the path.")
    return InputError(
        f"{source} cannot be read: {error.strerror or error}.",
        "Check its permissions and its disk, then try again.",
    )
