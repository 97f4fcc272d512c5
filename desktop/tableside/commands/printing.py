"""Standard output and standard error."""

import errno
import os
import sys

from tableside.causes import cause_of


def complain(message: str) -> int:
    """Gives the exit status."""
    print(message, file=sys.stderr)
    return 1


def write_out(content: bytes) -> int:
    """Gives the exit status."""
    try:
        while content:  # with PYTHONUNBUFFERED, a full disk takes a part and raises nothing
            content = content[sys.stdout.buffer.write(content) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        return output_failed(error)
    return 0


def output_failed(error: OSError) -> int:
    """Gives the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit fails too
    # The reader has gone, as after `| head`. Windows calls that an invalid argument.
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return 0
    return complain(f"The output could not be written: {cause_of(error)}.")
