"""Time and peak memory of a whole command (Linux)."""

import resource
import subprocess
import sys
import time
from pathlib import Path

Command = list[str | Path]


def measure(command: Command) -> tuple[float, float]:
    """Seconds and peak megabytes. A command that fails ends the benchmark."""
    # A child's peak memory starts at its parent's, so a small process launches the command.
    launcher = subprocess.run([sys.executable, __file__, *command], stdout=subprocess.PIPE)
    if launcher.returncode:
        raise SystemExit(f"{command} failed")
    seconds, megabytes = map(float, launcher.stdout.split())
    return seconds, megabytes


if __name__ == "__main__":
    started = time.perf_counter()
    if subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL):
        raise SystemExit(1)
    seconds = time.perf_counter() - started
    print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
