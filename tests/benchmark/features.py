"""The sections that have no peer: each feature at its usual size and at ten times that, and single hard searches."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path

from families import make_case
from measure import ANSWERED, Bench, Command, Measurement, Table

JUNIT_JARS = ("junit-jupiter-api", "junit-platform-commons", "opentest4j", "apiguardian-api")
LONGEST = 120.0

# Writes its input for a scale of 1 or 10, and returns jmmcheck's arguments.
Feature = Callable[[Bench, Path, int], Command]


def publication(bench: Bench, scale: int) -> Path:
    """A racy flag that guards two fields for each step of the scale."""
    fields = [f"f{number}" for number in range(2 * scale)]
    return bench.write(
        f"publish{scale}.mj",
        f"int {', '.join(fields)};\nboolean ready;\n"
        + "thread writer {\n"
        + "".join(f"  {field} = 1;\n" for field in fields)
        + "  ready = true;\n}\n"
        + f"thread reader {{\n  int seen = ready ? {' & '.join(fields)} : 1;\n}}\nassert seen == 1;\n",
    )


def fix(bench: Bench, _jmmcheck: Path, scale: int) -> Command:
    return [publication(bench, scale), "--fix"]


def why(bench: Bench, _jmmcheck: Path, scale: int) -> Command:
    return [publication(bench, scale), "--why", "seen == 0"]


def html(bench: Bench, _jmmcheck: Path, scale: int) -> Command:
    return [publication(bench, scale), "--html", bench.folder / f"page{scale}.html"]


def compare(bench: Bench, jmmcheck: Path, scale: int) -> Command:
    text = make_case("sb-3").litmus() or ""
    for number in range(300 * scale):
        bench.write(f"compared{scale}/{number}.litmus", text.replace("sb-3", f"sb{number}"))
    folder = bench.folder / f"compared{scale}"
    log = bench.once([jmmcheck, folder, "--format", "herd"], LONGEST).output
    return [folder, "--compare", bench.write(f"{scale}.log", log)]


def thread_safety(bench: Bench, _jmmcheck: Path, scale: int) -> Command:
    """The scenarios, whose number the report gives, grow much faster than the methods."""
    methods = "".join(
        f"  public synchronized int add{number}() {{ return total += {number + 1}; }}\n"
        for number in range(3 if scale == 1 else 6)
    )
    return [bench.write(f"class{scale}/Total.java", f"public class Total {{\n  private int total;\n{methods}}}\n")]


def junit(bench: Bench, _jmmcheck: Path, scale: int) -> Command:
    for number in range(5 * scale):
        bench.write(
            f"junit{scale}/Count{number}Test.java",
            f"""class Count{number}Test {{
  @org.junit.jupiter.api.Test
  void counts() throws InterruptedException {{
    var count = new java.util.concurrent.atomic.AtomicInteger({number});
    Thread other = new Thread(count::incrementAndGet);
    other.start();
    count.incrementAndGet();
    other.join();
    org.junit.jupiter.api.Assertions.assertEquals({number + 2}, count.get());
  }}
}}
""",
        )
    return [bench.folder / f"junit{scale}", "-cp", ":".join(f"/usr/share/java/{name}.jar" for name in JUNIT_JARS)]


FEATURES: dict[str, tuple[str, Feature]] = {
    "--fix": ("2 racy fields", fix),
    "--why": ("2 racy fields", why),
    "--html": ("2 racy fields", html),
    "--compare": ("300 tests", compare),
    "a class": ("3 methods", thread_safety),
    "a JUnit folder": ("5 tests", junit),
}


def scenarios_in(run: Measurement) -> int | None:
    found = re.search(r"in ([\d,]+) scenarios", run.output)
    return int(found[1].replace(",", "")) if found else None


def at_two_sizes(bench: Bench, jmmcheck: Path) -> None:
    headings = "feature       |usual size   |seconds|larger by|seconds there|slower by|target"
    table = Table("Features at two sizes", *headings.split("|"))
    for name, (size, feature) in FEATURES.items():
        usual, large = (
            bench.median([jmmcheck, *feature(bench, jmmcheck, scale)], ANSWERED, cap=LONGEST) for scale in (1, 10)
        )
        growth = (scenarios_in(large) or 10) / (scenarios_in(usual) or 1)
        slower = large.seconds / usual.seconds
        state = bench.target(f"{name}: cost in step with size", slower <= 1.5 * growth)
        table.row(name, size, usual.time(), f"{growth:.0f}", large.time(), f"{slower:.1f}", state)


def outcomes_of(run: Measurement) -> list[object]:
    models = json.loads(run.output)["models"].values()
    return [(model["verdict"], model["outcomes"]) for model in models]


def hard_searches(bench: Bench, jmmcheck: Path) -> None:
    table = Table("Hard searches", f"{'search':38}", "seconds", "target")
    up_and_down = "int x;\nthread up { x++; x++; x++; }\nthread down { x--; x--; x--; }\nobserve x;\n"
    for name, text, model, most in (
        ("an unlocked 3x10 counter under sc", make_case("counter-3x10").mj(), "sc", 1),
        ("three x++ against three x-- under jmm", up_and_down, "jmm", 2),
    ):
        run = bench.median([jmmcheck, bench.write("hard.mj", text), "--model", model, "--format", "json"])
        table.row(name, run.time(), bench.target(f"{name}: under {most} s", run.seconds < most))
    if len(os.sched_getaffinity(0)) == 1:
        return
    # Plain increments would be taken in one order.
    source = bench.write("large.mj", make_case("locked-4x14").mj().replace("x++", "x = (x + 1) % 1000"))
    command: Command = [jmmcheck, source, "--engine", "explorer", "--model", "sc", "--format", "json", "-j"]
    alone, both = (bench.median([*command, str(jobs)], cores=jobs, cap=LONGEST) for jobs in (1, 2))
    met = alone.seconds >= 1.6 * both.seconds and outcomes_of(alone) == outcomes_of(both)
    table.row("one large exploration", alone.time(), "")
    table.row("the same with -j 2", both.time(), bench.target("one exploration: 1.6 times as fast with -j 2", met))
