"""The `onestroke` command. It takes the words in, asks, and puts the presentation out.

`questions` makes a command of each question in the table. `run` asks it of
each board of `inputs`, and hands the `replies` to the `console` and to the file of `outputs`.
`ending` turns whatever happened into an exit status.
"""

import atexit
import gc
import os
import signal
import sys


def main() -> None:
    """Run the command as a process of its own, and exit with its status."""
    # A small board takes less time than Python spends looking for garbage among the modules, as
    # they load, or than NumPy spends starting threads that we never use.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    status = 1  # as for any exception that is not caught
    atexit.register(lambda: os._exit(status))  # last of all: taking the modules apart is no use
    signals = _stop_on_signals()
    try:
        from onestroke.cli.ending import exit_status

        status = exit_status(None)
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if signals:  # end as the sender expects, now that all is tidy
        signal.signal(signals[0], signal.SIG_DFL)
        signal.raise_signal(signals[0])
    sys.exit(status)


def _stop_on_signals() -> list[int]:
    """Take `kill` and a closed terminal as Ctrl-C, but for `nohup`. Gives a list of what came."""
    came: list[int] = []

    def stop(number: int, frame: object) -> None:
        came.append(number)
        raise KeyboardInterrupt

    for name in "SIGTERM", "SIGHUP":
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, stop)
    return came
