"""The errors that users are told about, in words and without a traceback."""


class JobError(Exception):
    """The job cannot be done. The message names the cause."""


class Interrupted(JobError):
    """The run stopped short, and the same command goes on with it."""

    def __str__(self) -> str:
        return f"{self.args[0]} The run is unfinished: the same command resumes it."
