"""Times whole processes, and prints tables and the state of each target."""

import os
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]
# holds, violated: either is an answer.
ANSWERED = (0, 1)


class ToolFailed(Exception):
    """A tool gave no answer, for another reason than the cap."""


@dataclass
class Measurement:
    seconds: float  # The cap, if it was passed.
    capped: bool
    megabytes: float | None
    status: int
    output: str

    def time(self) -> str:
        return f"over {self.seconds:g}" if self.capped else f"{self.seconds:.3f}"

    def memory(self) -> str:
        return "-" if self.megabytes is None else f"{self.megabytes:.0f}"


def ratio(peer: Measurement, ours: Measurement) -> str:
    return f"{'over ' * peer.capped}{peer.seconds / ours.seconds:.1f}"


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Children that start inside it inherit that many CPUs."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@dataclass
class Bench:
    folder: Path
    repeats: int
    cap: float
    missed: list[str] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def once(self, command: Command, cap: float | None = None, weigh: bool = False) -> Measurement:
        cap = cap or self.cap
        output, memory = self.folder / "output", self.folder / "memory"
        if weigh:
            # A child's own peak starts at its parent's size, so a parent much smaller than Python must ask.
            command = ["time", "--quiet", "--format=%M", f"--output={memory}", *command]
        with output.open("w") as sink:
            start = time.perf_counter()
            child = subprocess.Popen(command, stdout=sink, stderr=subprocess.STDOUT, start_new_session=True)

            def stop() -> None:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)

            timer = threading.Timer(cap, stop)
            timer.start()
            try:
                status = child.wait()
                seconds = time.perf_counter() - start
            finally:
                timer.cancel()
                if child.poll() is None:
                    stop()
        if seconds >= cap:
            return Measurement(cap, True, None, status, "")
        megabytes = int(memory.read_text()) / 1024 if weigh else None
        return Measurement(seconds, False, megabytes, status, output.read_text(errors="replace"))

    def median(
        self, command: Command, statuses: Sequence[int] = (0,), cores: int = 1, cap: float | None = None
    ) -> Measurement:
        """The first run warms the caches and gives the memory and the output. Slow runs are repeated less."""
        with on_cores(cores):
            first = self.once(command, cap, weigh=True)
            if not first.capped and first.status not in statuses:
                words = " ".join(str(word) for word in command[:8])
                raise ToolFailed(f"{words} exited with status {first.status}:\n{first.output[-2000:]}")
            if not first.capped and first.seconds <= 5:
                repeats = min(self.repeats, 3) if first.seconds > 1 else self.repeats
                first.seconds = statistics.median(self.once(command, cap).seconds for _ in range(repeats))
        return first

    def target(self, name: str, met: bool) -> str:
        if not met:
            self.missed.append(name)
        return "met" if met else "MISSED"

    def agree(self, name: str, counts: dict[str, int]) -> None:
        if len(set(counts.values())) > 1:
            self.disagreements.append(f"{name}: " + ", ".join(f"{tool} {count}" for tool, count in counts.items()))


class Table:
    """Markdown, printed a row at a time since each can take a while."""

    def __init__(self, title: str, *headings: str) -> None:
        self.widths = [max(len(heading), 12 if place == 0 else 7) for place, heading in enumerate(headings)]
        print(f"\n### {title}\n")
        self.row(*headings)
        self.row(*("-" * (width - 1) + (":" if place else "-") for place, width in enumerate(self.widths)))

    def row(self, *cells: object) -> None:
        padded = [
            str(cell).rjust(width) if place else str(cell).ljust(width)
            for place, (cell, width) in enumerate(zip(cells, self.widths, strict=True))
        ]
        print("| " + " | ".join(padded) + " |", flush=True)
