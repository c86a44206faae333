"""Whatever dies, the script gets an exception, the next call works, and nothing is left running."""

import os
import random
import signal
import subprocess
import time

import pytest
from conftest import ROOT, descendants, is_running

SEEDS = range(int(os.environ.get("XC_KILLS", 2)))
LOOPING = """
    import sys, xc

    def tick(count):
        pass

    @xc.kernel
    def work(count):
        print("started")
        while count != 0:
            count -= 1
            if count % 1000 == 0:
                tick(count)
        return "finished"

    with xc.Device("riscv32", optimisation="0"):
        print("ready")
        try:
            work(-1)
        except (KeyboardInterrupt, xc.DeviceError) as error:
            print(type(error).__name__)
        print(work(5))
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def looping(script):
    process = script(LOOPING, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert [process.stdout.readline() for _ in range(2)] == ["ready\n", "started\n"]
    return process, descendants(process.pid)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "victim, exception", [("script", "KeyboardInterrupt"), ("xc", "DeviceError"), ("qemu", "DeviceError")]
)
def test_the_next_call_works(script, victim, exception, seed):
    process, (xc_process, qemu) = looping(script)
    time.sleep(random.Random(seed).random() / 10)
    os.kill(
        *{"script": (process.pid, signal.SIGINT), "xc": (xc_process, signal.SIGKILL), "qemu": (qemu, signal.SIGKILL)}[
            victim
        ]
    )
    assert process.communicate(timeout=120) == (f"{exception}\nstarted\nfinished\n", "")
    wait_until(lambda: not is_running(xc_process) and not is_running(qemu))


@pytest.mark.parametrize(
    "wait",
    [
        *("time.sleep(1000)", "nap()", "while True: self.turns += 1", "self.turns = branches(99)"),
        *("for turn in range(1 << 60): self.turns ^= turn * 2", "self.turns = max(it % 7 for it in range(1 << 60))"),
    ],
)
def test_ctrl_c_is_an_exception_in_the_kernel(script, wait):
    text = f"""
        import time, xc

        def nap():
            time.sleep(1000)

        @xc.portable
        def branches(depth):
            return 1 if depth < 2 else branches(depth - 1) ^ branches(depth - 2)

        class Scan:
            @xc.kernel
            def run(self):
                try:
                    self.turns = 1
                    print("started")
                    {wait}
                except KeyboardInterrupt:
                    print("caught")
                    raise
                finally:
                    self.is_open = False

        scan = Scan()
        with xc.Device("riscv32"):
            try:
                scan.run()
            except KeyboardInterrupt:
                print(scan.turns > 0, scan.is_open)
    """
    process = script(text, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert process.stdout.readline() == "started\n"
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=120) == ("caught\nTrue False\n", "")


def test_a_second_ctrl_c_stops_a_loop_of_the_librarys(script):
    # Ahead of the kernel's own loop, whose head would take the first Ctrl-C.
    tight = LOOPING.replace('print("started")', 'print("started"); count -= sum(range(-count << 50))')
    process = script(tight, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert [process.stdout.readline() for _ in range(2)] == ["ready\n", "started\n"]
    process.send_signal(signal.SIGINT)
    assert "Another Ctrl-C" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=120) == ("KeyboardInterrupt\nstarted\nfinished\n", "")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_killed_script_leaves_no_process_and_a_sound_cache(script, tmp_path, seed):
    """At any moment from the survey, through the compiler, to the kernel."""
    settings = os.environ | {"XC_CACHE_DIR": str(tmp_path / "cache")}
    process = script(LOOPING, env=settings, start_new_session=True)
    assert process.stdout.readline() == "ready\n"
    time.sleep(random.Random(seed).random() * 0.6)
    process.send_signal(signal.SIGSTOP)
    children = descendants(process.pid)
    process.kill()
    process.communicate()
    wait_until(lambda: not any(map(is_running, children)))
    again = script(LOOPING.replace("work(-1)", "pass"), env=settings)
    assert again.communicate(timeout=120) == ("ready\nstarted\nfinished\n", "")


def test_a_killed_compiler_leaves_the_cache_sound(script, tmp_path):
    process = script(LOOPING, env=os.environ | {"XC_CACHE_DIR": str(tmp_path / "cache")})
    assert process.stdout.readline() == "ready\n"
    os.kill(wait_until(lambda: descendants(process.pid))[0], signal.SIGKILL)
    assert process.communicate(timeout=120) == ("DeviceError\nstarted\nfinished\n", "")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_killed_build_leaves_the_old_image_or_the_new(tmp_path, seed):
    image = tmp_path / "hello.elf"
    command = [os.environ["XC_BINARY"], "build", ROOT / "examples/hello.py", "-O0", "-o", image]
    start = time.monotonic()
    subprocess.run(command, check=True)
    duration, new = time.monotonic() - start, image.read_bytes()
    image.write_bytes(b"old")
    with subprocess.Popen(command) as build:
        time.sleep(duration * random.Random(seed).uniform(0.7, 1.1))
        build.kill()
    assert image.read_bytes() in (b"old", new)
