import asyncio
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from benchmarks.crowd import room_of
from benchmarks.runs import ending, is_alive, start_training, training
from neuron_lab.hosts.streamlit.workers import Pool
from neuron_lab.lesson.language import UserError
from neuron_lab.paths import APP_FOLDER
from scripts.harness import Server

HOST_OF_A_BUSY_WORKER = """
from neuron_lab.hosts.streamlit.workers import Pool
Pool().call(exec, ("import os, time; print(os.getpid(), flush=True); time.sleep(600)",))
"""


@pytest.fixture
def pool():
    yield (pool := Pool())
    pool.close()


def test_a_call_whose_worker_has_died_goes_to_a_new_one(pool):
    first = pool.call(os.getpid, ())
    psutil.Process(first).kill()
    assert pool.call(os.getpid, ()) not in (first, os.getpid())


def test_a_call_that_ends_every_worker_says_so_and_the_next_is_served(pool):
    with pytest.raises(UserError, match="could not finish that"):
        pool.call(os._exit, (1,))
    assert pool.call(pow, (6, 2)) == 36


def test_an_error_reaches_the_caller_and_the_worker_lives_on(pool):
    worker = pool.call(os.getpid, ())
    with pytest.raises(ZeroDivisionError):
        pool.call(divmod, (1, 0))
    assert pool.call(os.getpid, ()) == worker


def test_an_idle_worker_ends(pool):
    worker = psutil.Process(pool.call(os.getpid, ()))
    pool.end_idle(60)
    assert is_alive(worker)
    pool.end_idle(0)
    assert not is_alive(worker)


def test_a_busy_worker_ends_when_its_server_is_killed():
    command = [sys.executable, "-c", HOST_OF_A_BUSY_WORKER]
    with subprocess.Popen(command, cwd=APP_FOLDER, stderr=subprocess.PIPE) as host:
        worker = psutil.Process(int(host.stderr.readline()))
        host.kill()
    deadline = time.monotonic() + 30
    while is_alive(worker) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_alive(worker)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_server_in_mid_training_ends_quietly_and_leaves_no_worker(number):
    with Server() as server:
        (_, gone, _), (_, tracebacks, _) = asyncio.run(ending(server, number))
    assert "left" not in gone
    assert tracebacks == "0"


def test_a_run_goes_on_when_its_workers_are_killed():
    async def lesson(server):
        async with room_of(server.url, [training("hidden=8&rate=0.01&epochs=1000")]) as (visitor,):
            await start_training(visitor)
            for worker in server.family()[1:]:
                worker.kill()
            goal = visitor.epoch + 3
            while visitor.epoch < goal:
                await visitor.tick()
                assert "could not" not in visitor.page

    with Server() as server:
        asyncio.run(asyncio.wait_for(lesson(server), 120))
