"""Growing families of tests, each written for jmmcheck, herd7 and GenMC from one description."""

from dataclasses import dataclass, field
from itertools import zip_longest

CASES = (
    "sb-8 sb-12 sb-16 counter-2x3 counter-2x6 counter-3x3 counter-4x2 writers-6 writers-8 "
    "fetchadd-3x2 fetchadd-8x1 locked-4x2 locked-4x3 locked-8x1 fib-3 fib-4 fib-5 fib-6"
).split()


@dataclass(frozen=True)
class Step:
    """One statement in each language. `x86` is None where a litmus test cannot say it."""

    java: str
    c: str
    x86: tuple[str, ...] | None


@dataclass
class Case:
    name: str
    variables: dict[str, int]
    threads: list[list[Step]]
    # An outcome is the final values of `observed`, or else these locals: (name, thread, x86 register).
    observed: list[str] = field(default_factory=list)
    locals: list[tuple[str, int, str]] = field(default_factory=list)
    rounds: int = 1

    @property
    def family(self) -> str:
        return self.name.split("-")[0]

    @property
    def size(self) -> int:
        """The statements that run, which is the plot's horizontal axis."""
        return self.rounds * sum(len(thread) for thread in self.threads)

    def mj(self) -> str:
        atomic = self.family == "fetchadd"
        lines = [
            f"final AtomicInteger {name} = new AtomicInteger();"
            if atomic
            else f"int {name}{f' = {value}' if value else ''};"
            for name, value in self.variables.items()
        ]
        if self.family == "locked":
            lines.append("final Object m = new Object();")
        loop = f"for (int i = 0; i < {self.rounds}; i++) " if self.observed else ""
        for number, steps in enumerate(self.threads):
            lines.append(f"thread t{number} {{ {loop}{' '.join(step.java for step in steps)} }}")
        if self.observed:
            lines.append(f"observe {', '.join(name + '.get()' * atomic for name in self.observed)};")
        return "\n".join(lines) + "\n"

    def litmus(self) -> str | None:
        if any(step.x86 is None for steps in self.threads for step in steps):
            return None
        columns = [
            [f"P{number}"] + [line for step in steps * self.rounds for line in step.x86 or ()]
            for number, steps in enumerate(self.threads)
        ]
        places = self.observed or [f"{thread}:{register}" for _, thread, register in self.locals]
        initial = " ".join(f"int {name}={value};" for name, value in self.variables.items())
        condition = " /\\ ".join(f"{place}=0" for place in places)
        return litmus_text(self.name, initial, columns, condition)

    def c(self) -> str:
        """With -DPRINT it prints each execution's outcome. Threads with equal code are declared symmetric."""
        locked = self.family == "locked"
        lines = [f"#include <{header}.h>" for header in ("pthread", "stdatomic", "stdio", "genmc")]
        lines.append("#define GET(x) atomic_load_explicit(&x, memory_order_relaxed)")
        lines.append("#define SET(x, value) atomic_store_explicit(&x, value, memory_order_relaxed)")
        lines += [f"{'int' if locked else 'atomic_int'} {name} = {value};" for name, value in self.variables.items()]
        lines += [f"int {name};" for name, _, _ in self.locals] + ["pthread_mutex_t m;"] * locked
        main = []
        for number, steps in enumerate(self.threads):
            first = self.threads.index(steps)
            if first == number:
                body = " ".join(step.c for step in steps * self.rounds)
                lines.append(f"void *t{number}(void *unused) {{ {body} return NULL; }}")
                main.append(f"pthread_t h{number} = __VERIFIER_spawn(t{number}, NULL);")
            else:
                main.append(f"pthread_t h{number} = __VERIFIER_spawn_symmetric(t{first}, NULL, h{number - 1});")
        main += [f"__VERIFIER_join(h{number});" for number in range(len(self.threads))]
        values = [name if locked else f"GET({name})" for name in self.observed] + [name for name, _, _ in self.locals]
        main.append(f"int outcome[] = {{{', '.join(values)}}};")
        arguments = ", ".join(f"outcome[{place}]" for place in range(len(values)))
        main += ["#ifdef PRINT", f'printf("outcome{" %d" * len(values)}\\n", {arguments});', "#endif", "return 0;"]
        return "\n".join([*lines, "int main(void) {", *main, "}", ""])


def litmus_text(name: str, initial: str, columns: list[list[str]], condition: str) -> str:
    rows = [" | ".join(f"{cell:18}" for cell in row) + ";" for row in zip_longest(*columns, fillvalue="")]
    return "\n".join([f"X86_64 {name}", f"{{ {initial} }}", *rows, f"exists ({condition})", ""])


def store(variable: str, value: int) -> Step:
    return Step(f"{variable} = {value};", f"SET({variable}, {value});", (f"movl ${value},({variable})",))


def load(local: str, variable: str, register: str) -> Step:
    return Step(f"int {local} = {variable};", f"{local} = GET({variable});", (f"movl ({variable}),%{register}",))


def add(target: str, other: str) -> Step:
    return Step(
        f"{target} = {target} + {other};",
        f"{{ int a = GET({target}); int b = GET({other}); SET({target}, a + b); }}",
        (f"movl ({target}),%eax", f"movl ({other}),%ebx", "addl %ebx,%eax", f"movl %eax,({target})"),
    )


INCREMENTS = {
    "counter": Step("x++;", "SET(x, GET(x) + 1);", ("movl (x),%eax", "addl $1,%eax", "movl %eax,(x)")),
    "fetchadd": Step(
        "x.getAndIncrement();", "atomic_fetch_add_explicit(&x, 1, memory_order_relaxed);", ("lock addl $1,(x)",)
    ),
    "locked": Step("synchronized (m) { x++; }", "pthread_mutex_lock(&m); x++; pthread_mutex_unlock(&m);", None),
}


def make_case(name: str) -> Case:
    """`sb-N`, `writers-N`, `fib-N`, or `counter`, `fetchadd` or `locked` with `-THREADSxROUNDS`."""
    family, _, shape = name.partition("-")
    numbers = [int(part) if part.isdigit() else 0 for part in shape.split("x")]
    count = numbers[0]
    if min(numbers) > 0 and len(numbers) == 2 and family in INCREMENTS:
        return Case(name, {"x": 0}, [[INCREMENTS[family]]] * count, ["x"], rounds=numbers[1])
    if count > 0 and len(numbers) == 1:
        if family == "sb":
            ring = [[store(f"x{i}", 1), load(f"r{i}", f"x{(i + 1) % count}", "eax")] for i in range(count)]
            results = [(f"r{i}", i, "rax") for i in range(count)]
            return Case(name, {f"x{i}": 0 for i in range(count)}, ring, locals=results)
        if family == "writers":
            reader = [load("r1", "x", "eax"), load("r2", "x", "ebx")]
            threads = [[store("x", i + 1)] for i in range(count)] + [reader]
            return Case(name, {"x": 0}, threads, locals=[("r1", count, "rax"), ("r2", count, "rbx")])
        if family == "fib":
            return Case(name, {"x": 1, "y": 1}, [[add("x", "y")], [add("y", "x")]], ["x", "y"], rounds=count)
    raise ValueError(f"no family has a case named {name}")


def weak_shapes() -> dict[str, str]:
    """The two smallest tests whose question only a store buffer satisfies."""
    sb = [["P0", "movl $1,(x)", "movl (y),%eax"], ["P1", "movl $1,(y)", "movl (x),%eax"]]
    r = [["P0", "movl $1,(x)", "movl $1,(y)"], ["P1", "movl $2,(y)", "movl (x),%eax"]]
    return {
        "SB": litmus_text("SB", "", sb, "0:rax=0 /\\ 1:rax=0"),
        "R": litmus_text("R", "", r, "y=2 /\\ 1:rax=0"),
    }
