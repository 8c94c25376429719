"""The sections on the explorer: against Java PathFinder from class files, and against javac from source."""

import json
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, Command, Measurement, Table, ToolFailed, on_cores, ratio

EXPLORE = ("--engine", "explorer", "--model", "sc", "--format", "json")
# Any verdict, and an error such as "not supported".
FINISHED = (0, 1, 2, 3)
# What Java PathFinder throws where it has no model of a part of the JDK.
JPF_GAPS = r"UnsatisfiedLinkError|NoSuch(Method|Field)|ClassNotFound|NoClassDefFound|ExceptionInInitializer|\[SEVERE\]"


@dataclass
class JavaChoices:
    jpf: Path | None
    jpf_java: Path
    algorithms: Path | None
    sources: Path | None


def programs_in(folder: Path) -> list[Path]:
    files = sorted(folder.resolve().glob("*.java"))
    if not files:
        raise ToolFailed(f"{folder} holds no .java file")
    return files


def our_answer(run: Measurement) -> tuple[str, str]:
    """The verdict and the number of states."""
    for line in run.output.splitlines():
        if line.startswith("{") and (model := json.loads(line).get("models", {}).get("sc")):
            return model["verdict"], str(model.get("states", "-"))
    return "-" if run.capped else "error", "-"


def jpf_answer(run: Measurement) -> tuple[str, str]:
    states = re.search(r"^states: +new=(\d+)", run.output, re.MULTILINE)
    if run.capped:
        return "-", "-"
    if not states or re.search(JPF_GAPS, run.output):
        return "cannot run", "-"
    if "search constraint" in run.output:
        return "incomplete", states[1]
    return "holds" if "no errors detected" in run.output else "violated", states[1]


def from_class_files(bench: Bench, jmmcheck: Path, choices: JavaChoices) -> None:
    trivial = Path(__file__).with_name("TwoThreads.java")
    headings = "program     |verdict   |states    |jmmcheck|JPF|times as fast|JPF's verdict|JPF's states|MB|JPF MB|target"
    table = Table("From class files under sc, in seconds", *headings.split("|"))
    files = [trivial, *(programs_in(choices.algorithms) if choices.algorithms else [])]
    classes = bench.folder / "classes"
    compiled = bench.once(["javac", "--release", "11", "-g", "-d", classes, *files], 600)
    if compiled.status != 0:
        raise ToolFailed(f"javac failed:\n{compiled.output[-2000:]}")
    for file in files:
        ours = bench.median([jmmcheck, classes / f"{file.stem}.class", *EXPLORE], FINISHED)
        verdict, states = our_answer(ours)
        if not choices.jpf:
            table.row(file.stem, verdict, states, ours.time(), "-", "-", "-", "-", ours.memory(), "-", "")
            continue
        launcher: Command = [choices.jpf_java, "-ea", "-Xmx4g", "-jar", choices.jpf / "build" / "RunJPF.jar"]
        peer = bench.median([*launcher, f"+classpath={classes}", file.stem], (0, 1))
        theirs, their_states = jpf_answer(peer)
        if file == trivial and theirs != "holds":
            raise ToolFailed(f"Java PathFinder does not run:\n{peer.output[-2000:]}")
        factor = 10 if file == trivial else 20 if peer.seconds > 4 and theirs != "cannot run" else 0
        met = verdict in ("holds", "violated") and peer.seconds >= factor * ours.seconds
        state = bench.target(f"{file.stem}: {factor} times as fast as JPF", met) if factor else ""
        times = (ours.time(), peer.time(), "-" if theirs == "cannot run" else ratio(peer, ours))
        table.row(file.stem, verdict, states, *times, theirs, their_states, ours.memory(), peer.memory(), state)


def from_source(bench: Bench, jmmcheck: Path, choices: JavaChoices) -> None:
    """Each program is run once, since the median is over the programs."""
    if not choices.sources:
        print("\nThe sources section needs --sources FOLDER.")
        return
    pairs = []
    with on_cores(1):
        for file in programs_in(choices.sources):
            javac = bench.once(["javac", "-g", "-d", bench.folder / "compiled", file])
            # A program for a later JDK does not count.
            if javac.status != 0:
                continue
            ours = bench.once([jmmcheck, file, *EXPLORE])
            if our_answer(ours)[0] == "error":
                raise ToolFailed(f"jmmcheck failed on {file}:\n{ours.output[-2000:]}")
            pairs.append((ours.seconds, javac.seconds))
    if not pairs:
        raise ToolFailed(f"javac compiles no program in {choices.sources}")
    factor = statistics.median(checked / compiled for checked, compiled in pairs)
    medians = (f"{statistics.median(column):.3f}" for column in zip(*pairs))
    table = Table("From source under sc: medians, in seconds", "programs", "jmmcheck", "javac", "ratio", "target")
    table.row(len(pairs), *medians, f"{factor:.2f}", bench.target("1.5 times javac", factor <= 1.5))
