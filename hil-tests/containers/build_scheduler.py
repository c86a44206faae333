"""Orders tasks by their dependencies, and runs them with retries and a log."""

import functools
import sys
from collections import ChainMap, defaultdict

TASKS = {}
LEVELS = dict(debug=10, info=20, error=40)


class Log:
    def __init__(self, level="info", **context):
        self.level, self.context = level, context

    def bind(self, **more):
        return Log(self.level, **{**self.context, **more})

    def write(self, level, template, *args):
        if LEVELS[level] >= LEVELS[self.level]:
            tags = " ".join("%s=%s" % pair for pair in self.context.items())
            print(f"[{level.upper():5}] {template % args if args else template} {tags}".rstrip(), file=sys.stdout)

    def info(self, *a):
        self.write("info", *a)

    def error(self, *a):
        self.write("error", *a)


def task(*needs, retries=0, on=(OSError,)):
    def decorate(fn):
        @functools.wraps(fn)
        def run(log, env):
            for attempt in range(retries + 1):
                try:
                    return fn(env)
                except on as e:
                    log.bind(attempt=attempt).error("%s failed: %r", fn.__name__, e)
                    last = e
            raise RuntimeError(fn.__name__) from last

        run.needs = needs
        TASKS[fn.__name__] = run
        return run

    return decorate


failures = defaultdict(int)


@task(retries=2)
def fetch(env):
    failures["fetch"] += 1
    if failures["fetch"] < 3:
        raise TimeoutError("mirror")
    return ["a.c", "b.c"]


@task("fetch")
def build(env):
    return [name.replace(".c", ".o") for name in env["fetch"]]


@task("build", "fetch", on=(KeyError, ValueError))
def link(env):
    return env["cc"] + " " + " ".join(env["build"]) + env["flags"]


def order(name, seen):
    if name not in seen:
        seen.add(name)
        for need in TASKS[name].needs:
            yield from order(need, seen)
        yield name


env, log = ChainMap({}, {"cc": "clang"}), Log(run=1)
try:
    for name in order("link", set()):
        env[name] = TASKS[name](log.bind(task=name), env)
        log.info("done: %s", env[name])
except RuntimeError as e:
    log.error("gave up on %s because of %s", e, type(e.__cause__).__name__)
