"""The errors that a user can mend. The command line prints each as one message and exits 2."""

from os import PathLike


class TkgError(Exception):
    """Something that the caller gave tkg cannot be used; the message says how to mend it."""


class InputError(TkgError):
    """A file or an argument cannot be read."""

    @classmethod
    def at(cls, file: str | PathLike[str], line: int | None, problem: str) -> "InputError":
        return cls(f"{file}{'' if line is None else f', line {line}'}: {problem}")


class CaptureError(TkgError):
    """A capture is missing, damaged, or would break one of the five rules."""


class MissingExtra(TkgError):
    """An optional dependency is not installed."""

    @classmethod
    def named(cls, extra: str) -> "MissingExtra":
        return cls(f'This needs the "{extra}" extra. In a clone of tkg, run: pip install ".[{extra}]"')
