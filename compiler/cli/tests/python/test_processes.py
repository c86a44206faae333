"""Commands that go on running, or that wait for another program."""

import os
import pty
import subprocess

import psutil
import pytest
from conftest import XC


@pytest.fixture
def start(folder):
    started = []

    def start(*words):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen([XC, *words], cwd=folder, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def read_until(process, text):
    assert any(text in line for line in process.stdout)


def test_watch_runs_again_at_a_save_even_after_a_mistake_and_leaves_nothing_running(start, save):
    save("main.py", "import greeting\nprint(greeting.TEXT)\nwhile True: pass\n")
    watcher = start("run", "main.py", "--watch")
    read_until(watcher, "Ended with status 2")
    save("greeting.py", "TEXT = 'first'")
    read_until(watcher, "first")
    earlier = psutil.Process(watcher.pid).children(recursive=True)
    save("greeting.py", "TEXT = 'the second'")
    read_until(watcher, "the second")
    later = psutil.Process(watcher.pid).children(recursive=True)
    watcher.kill()
    # The pipe ends only when each of them has.
    watcher.communicate(timeout=60)
    assert len(earlier) == len(later) == 2 and not earlier[0].is_running()


def test_a_frozen_emulator_is_a_time_out(start, save):
    save("main.py", "print('running')\nwhile True: pass\n")
    runner = start("run", "main.py", "--timeout", "2")
    read_until(runner, "running")
    (emulator,) = psutil.Process(runner.pid).children()
    emulator.suspend()
    assert runner.stdout.read() == "note: the emulator has stopped answering\nerror: timed out after 2 s\n"
    assert runner.wait() == 124 and not emulator.is_running()


def test_only_a_terminal_is_shown_progress(folder, save):
    save("main.py", "print(sorted({3: 'a'}.items()), 1.5)\n")
    ours, theirs = pty.openpty()
    subprocess.run([XC, "build", "main.py"], cwd=folder, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    os.close(theirs)
    assert b"main.py" in os.read(ours, 1 << 16)
    os.close(ours)
    assert subprocess.run([XC, "build", "main.py"], cwd=folder, capture_output=True).stderr == b""
