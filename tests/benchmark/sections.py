"""The benchmark's sections. Each prints one table and records the targets that it missed."""

import json
import os
import re
import statistics
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import bytecode
import features
import plot
from families import Case, make_case, weak_shapes
from measure import ANSWERED, Bench, Command, Measurement, Table, ToolFailed, on_cores, ratio

TWENTY_TIMES = {"sb-12", "sb-16", "counter-2x6", "counter-3x3", "counter-4x2", "writers-8"}
FOLDER_TARGETS = {"AArch64": 80, "X86_64": 8, "PPC": 30, "RISCV": 50}
# A whole folder is one run, which the cap for a single test does not fit.
FOLDER_CAP = 900.0

# Options for litmus7, each with the options to try on the program that it builds.
LITMUS7_SETTINGS = {
    "": ["-s 100k -r 5"],
    "-barrier none -affinity incr1 -stride 1": [
        f"{size} -st {stride}" for size in ("-s 1M -r 10", "-s 100k -r 100") for stride in (1, 7, 31, 133)
    ],
    "-barrier timebase -affinity incr1": ["-s 100k -r 5"],
    "-barrier user -affinity incr1 -stride 1": ["-s 100k -r 10 -st 1", "-s 100k -r 10 -st 133"],
    "-mode presi": ["-s 10k -r 100"],
}


@dataclass
class Choices:
    jmmcheck: Path
    herd7: Path | None
    genmc: Path | None
    litmus7: Path | None
    litmus: list[Path]
    cases: list[Case]
    plot: Path | None
    java: bytecode.JavaChoices


def counts_of_jmmcheck(output: str) -> list[tuple[str, int]]:
    """Each test's name and its number of outcomes under the first model."""
    tests = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    return [(test["test"], len(next(iter(test["models"].values()))["outcomes"])) for test in tests]


def counts_of_herd(output: str) -> list[tuple[str, int]]:
    return [(name, int(count)) for name, count in re.findall(r"^Test (\S+) .*\nStates (\d+)$", output, re.MULTILINE)]


def startup(bench: Bench, choices: Choices) -> None:
    case = make_case("sb-2")
    table = Table("A small test", "tool", "models", "seconds", "MB", "target")
    peer = None
    if choices.herd7:
        peer = bench.median([choices.herd7, "-optace", "true", bench.write("small.litmus", case.litmus() or "")])
        table.row("herd7", 1, peer.time(), peer.memory(), "")
    source = bench.write("small.mj", case.mj())
    ours = bench.median([choices.jmmcheck, source, "--model", "sc,tso,arm"], ANSWERED)
    # "About as long" is taken to mean at most half as long again.
    met = (ours.megabytes or 0) < 100 and (peer is None or ours.seconds <= 1.5 * peer.seconds)
    table.row("jmmcheck", 3, ours.time(), ours.memory(), bench.target("a small test", met))
    ours = bench.median([choices.jmmcheck, source], ANSWERED)
    table.row("jmmcheck", 4, ours.time(), ours.memory(), "")


def run_genmc(bench: Bench, genmc: Path, case: Case) -> tuple[Measurement, int | None]:
    """Uses the most reductions that GenMC accepts: it stops at unordered writes unless two are off."""
    source = bench.write(case.name + ".c", case.c())
    for reductions in ("", "--disable-ipr", "--disable-ipr --disable-sr"):
        command: Command = [genmc, "--tso", "--disable-estimation", "--disable-mm-detector", *reductions.split(), "--"]
        timed = bench.median([*command, source], (0, 42))
        if timed.capped:
            return timed, None
        if timed.status == 0:
            printed = bench.once([*command, "-DPRINT", source], 3 * bench.cap)
            return timed, None if printed.capped else len(set(re.findall(r"^outcome .*", printed.output, re.MULTILINE)))
    raise ToolFailed(f"GenMC rejects {case.name}:\n{timed.output[-2000:]}")


def scale(bench: Bench, choices: Choices) -> None:
    headings = "case|outcomes|jmmcheck|herd7|GenMC|times as fast|arm / tso|MB|herd7 MB|GenMC MB|targets"
    table = Table("Growing families under tso, in seconds", *headings.split("|"))
    points = []
    for case in choices.cases:
        command: Command = [choices.jmmcheck, bench.write(case.name + ".mj", case.mj()), "--format", "json", "--model"]
        ours = bench.median([*command, "tso"], ANSWERED)
        counts = {"jmmcheck": count for _, count in counts_of_jmmcheck(ours.output)}
        arm = bench.median([*command, "arm"], ANSWERED)
        peers = {}
        litmus = case.litmus()
        if choices.herd7 and litmus:
            source = bench.write(case.name + ".litmus", litmus)
            peers["herd7"] = bench.median([choices.herd7, "-optace", "true", source])
            counts |= {"herd7": count for _, count in counts_of_herd(peers["herd7"].output)}
        if choices.genmc:
            peers["GenMC"], printed = run_genmc(bench, choices.genmc, case)
            counts |= {} if printed is None else {"GenMC": printed}
        bench.agree(case.name, counts)

        best = min(peers.values(), key=lambda peer: peer.seconds, default=None)
        factor = 20 if case.name in TWENTY_TIMES else 5 if case.name == "fib-6" else 4
        megabytes = max(ours.megabytes or 0, arm.megabytes or 0)
        targets = {
            f"{factor} times as fast": not ours.capped and (best is None or best.seconds >= factor * ours.seconds),
            "arm within 3 times tso": not arm.capped and arm.seconds <= 3 * ours.seconds,
            "under 300 MB": megabytes < 300,
        }
        states = [bench.target(f"{case.name}: {name}", met) for name, met in targets.items()]
        table.row(
            case.name,
            counts.get("jmmcheck", "-"),
            ours.time(),
            *(peers[tool].time() if tool in peers else "-" for tool in ("herd7", "GenMC")),
            ratio(best, ours) if best else "-",
            ratio(arm, ours),
            f"{megabytes:.0f}",
            *(peers[tool].memory() if tool in peers else "-" for tool in ("herd7", "GenMC")),
            min(states),
        )
        for tool, timed in {"jmmcheck": ours, **peers}.items():
            points.append(plot.Point(case.name, case.size, tool, timed.seconds, timed.capped))
    if choices.plot:
        choices.plot.write_text(plot.draw(points, bench.cap))


def litmus_files(folder: Path) -> list[Path]:
    files = sorted(folder.resolve().rglob("*.litmus"))
    if not files:
        raise ToolFailed(f"{folder} holds no .litmus file")
    return files


def litmus(bench: Bench, choices: Choices) -> None:
    if not choices.litmus:
        print("\nThe litmus section needs --litmus FOLDER.")
        return
    table = Table(
        "One invocation over a folder, in seconds",
        *("folder", "tests", "jmmcheck", "herd7", "times as fast", "MB", "herd7 MB", "target"),
    )
    for folder in choices.litmus:
        files = litmus_files(folder)
        ours = bench.median([choices.jmmcheck, "-j", "1", "--format", "herd", *files], ANSWERED, cap=FOLDER_CAP)
        if not choices.herd7:
            table.row(folder.name, len(files), ours.time(), "-", "-", ours.memory(), "-", "")
            continue
        peer = bench.median([choices.herd7, "-optace", "true", *files], cap=FOLDER_CAP)
        our_counts, peer_counts = counts_of_herd(ours.output), counts_of_herd(peer.output)
        bench.agree(f"tests in {folder.name}", {"jmmcheck": len(our_counts), "herd7": len(peer_counts)})
        if len(our_counts) == len(peer_counts):
            for (name, count), (_, theirs) in zip(our_counts, peer_counts):
                bench.agree(f"{folder.name}/{name}", {"jmmcheck": count, "herd7": theirs})
        factor = FOLDER_TARGETS.get(files[0].read_text().split()[0])
        name = f"{folder.name}: {factor} times as fast"
        state = bench.target(name, peer.seconds >= factor * ours.seconds) if factor else ""
        times = (ours.time(), peer.time(), ratio(peer, ours))
        table.row(folder.name, len(files), *times, ours.memory(), peer.memory(), state)


def batch(bench: Bench, choices: Choices) -> None:
    """The batch repeats the given litmus tests, or else small cases of the families. Those are its Java tests too."""
    texts = [file.read_text() for folder in choices.litmus for file in litmus_files(folder)]
    small = "sb-2 sb-3 sb-4 counter-2x1 counter-2x2 writers-2 writers-3 fetchadd-2x2 fib-1 fib-2".split()
    texts = texts or [make_case(name).litmus() or "" for name in small]
    for size in (600, 6000):
        for number, text in enumerate(islice(cycle(texts), size)):
            bench.write(f"batch{size}/{number:04}.litmus", text)

    for number, name in enumerate(islice(cycle(small), 600)):
        bench.write(f"java600/{number:04}.mj", make_case(name).mj())

    def run(folder: str, jobs: int) -> Measurement:
        command: Command = [choices.jmmcheck, bench.folder / folder, "--format", "json", "-j", str(jobs)]
        return bench.median(command, ANSWERED, cores=jobs, cap=FOLDER_CAP)

    table = Table("Batches", "tests", "jobs", "seconds", "MB", "ratio", "target")
    few, many = run("batch600", 1), run("batch6000", 1)
    table.row("600 litmus", 1, few.time(), few.memory(), "", "")
    # The allocator's own noise is a few per cent.
    growth = (many.megabytes or 0) / (few.megabytes or 1)
    state = bench.target("a batch's memory", growth <= 1.1)
    table.row("6000 litmus", 1, many.time(), many.memory(), f"{growth:.2f}", state)
    if len(os.sched_getaffinity(0)) == 1:
        return

    def compare(label: str, folder: str, alone: Measurement) -> None:
        both = run(folder, 2)
        speedup = alone.seconds / both.seconds
        table.row(label, 2, both.time(), both.memory(), f"{speedup:.2f}", bench.target(f"-j 2, {label}", speedup >= 1.7))

    compare("6000 litmus", "batch6000", many)
    java = run("java600", 1)
    table.row("600 Java", 1, java.time(), java.memory(), "", "")
    compare("600 Java", "java600", java)


def weak_rate(bench: Bench, command: Command) -> float:
    """Outcomes a second that satisfy the condition, from a log in litmus7's format."""
    result = bench.once(command)
    seen = re.search(r"^Observation \S+ \S+ (\d+) ", result.output, re.MULTILINE)
    time = re.search(r"^Time \S+ ([\d.]+)", result.output, re.MULTILINE)
    if seen and time:
        return int(seen[1]) / max(float(time[1]), 0.01)
    if result.capped:
        return 0.0
    raise ToolFailed(f"{command[0]} printed no log:\n{result.output[-2000:]}")


def build_with_litmus7(bench: Bench, litmus7: Path, source: Path, options: str) -> Path:
    folder = bench.folder / f"{source.stem}{options}".replace(" ", "_")
    folder.mkdir()
    commands: list[Command] = [[litmus7, "-a", "2", *options.split(), "-o", folder, source], ["make", "-C", folder]]
    for command in commands:
        result = bench.once(command, FOLDER_CAP)
        if result.status != 0:
            raise ToolFailed(f"{command[0]} failed on {source.name} with '{options}':\n{result.output[-2000:]}")
    return folder / f"{source.stem}.exe"


def native(bench: Bench, choices: Choices) -> None:
    if os.uname().machine != "x86_64" or len(os.sched_getaffinity(0)) < 2:
        print("\nThe native section needs two x86-64 cores.")
        return
    table = Table(
        "Weak outcomes a second on two cores",
        *("shape", "  jmmcheck", "litmus7, default", "litmus7, best", "times as many", "target", "best setting"),
    )

    def our_rate(source: Path) -> float:
        result = bench.once([choices.jmmcheck, source, "--run", "native", "--format", "json"], FOLDER_CAP)
        if result.status != 0:
            raise ToolFailed(f"jmmcheck exited with status {result.status}:\n{result.output[-2000:]}")
        report = json.loads(result.output)
        weak = {outcome["text"] for outcome in report["models"]["tso"]["outcomes"] if outcome.get("satisfies")}
        run = report["runs"][0]
        return float(sum(row["count"] for row in run["histogram"] if row["text"] in weak) / run["seconds"])

    with on_cores(2):
        for name, text in weak_shapes().items():
            source = bench.write(name + ".litmus", text)
            if not choices.litmus7:
                rate = statistics.median(our_rate(source) for _ in range(bench.repeats))
                table.row(name, f"{rate:,.0f}", "-", "-", "-", "", "-")
                continue
            commands: dict[str, Command] = {}
            for options, runs in LITMUS7_SETTINGS.items():
                program = build_with_litmus7(bench, choices.litmus7, source, options)
                commands |= {f"{options} {run}".strip(): [program, *run.split()] for run in runs}
            tried = {setting: weak_rate(bench, command) for setting, command in commands.items()}
            # Yields drift with the machine's state, so the three best settings and ours take turns.
            rates: dict[str, list[float]] = {setting: [] for setting in sorted(tried, key=lambda key: -tried[key])[:3]}
            ours = []
            for _ in range(bench.repeats):
                ours.append(our_rate(source))
                for setting, samples in rates.items():
                    samples.append(weak_rate(bench, commands[setting]))
            best, setting = max((statistics.median(samples), setting) for setting, samples in rates.items())
            rate = statistics.median(ours)
            state = bench.target(f"{name}: 3 times litmus7's weak outcomes", rate >= 3 * best)
            default = next(iter(tried.values()))
            figures = (f"{figure:,.0f}" for figure in (rate, default, best))
            table.row(name, *figures, f"{rate / max(best, 1):.1f}", state, f"`{setting}`")


def classes(bench: Bench, choices: Choices) -> None:
    bytecode.from_class_files(bench, choices.jmmcheck, choices.java)


def sources(bench: Bench, choices: Choices) -> None:
    bytecode.from_source(bench, choices.jmmcheck, choices.java)


def sizes(bench: Bench, choices: Choices) -> None:
    features.at_two_sizes(bench, choices.jmmcheck)


def hard(bench: Bench, choices: Choices) -> None:
    features.hard_searches(bench, choices.jmmcheck)


SECTIONS = {
    section.__name__: section for section in (startup, scale, litmus, batch, native, classes, sources, sizes, hard)
}
