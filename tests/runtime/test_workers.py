import operator
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from ldadual.errors import UserError
from ldadual.runtime.jobs import open_workers
from ldadual.runtime.workers import Workers, heartbeat


def test_results_keep_the_order_of_the_tasks():
    second_done = threading.Event()

    def finish_out_of_order(offset, task):
        if task == 0:
            assert second_done.wait(30)
        second_done.set()
        return offset + task

    assert list(Workers(2).map(finish_out_of_order, 100, range(30))) == list(range(100, 130))


def test_tasks_are_taken_only_a_little_ahead_of_the_results():
    tasks = iter(range(1000))
    next(Workers(2).map(max, 0, tasks))
    assert next(tasks) < 20


def test_a_failure_reaches_the_caller_and_ends_long_tasks():
    started, ended = threading.Event(), []

    def fail_or_go_on(_, task):
        if task == "fail":
            started.wait(30)
            raise UserError("broken")
        started.set()
        for _ in range(3000):
            heartbeat()
            time.sleep(0.01)
        ended.append("by itself")

    with pytest.raises(UserError, match="broken"):
        list(Workers(2).map(fail_or_go_on, None, ["fail", "go on"]))
    assert started.is_set() and not ended


def test_heartbeats_report_progress_only_from_inside_a_map():
    heard = []
    list(Workers(1).map(lambda _, task: heartbeat(task), None, [3, 0, 4], advance=heard.append))
    heartbeat(5)
    assert heard == [3, 4]


def test_a_scheduler_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ldadual.runtime.cluster", None)
    with pytest.raises(UserError, match=r"ldadual\[cluster\]"), open_workers(1, "unused"):
        pass


def in_processes(*calls):
    return Workers(2).map(operator.call, eval, calls, processes=True)


def test_processes_give_results_and_failures_in_order_and_are_gone_afterwards():
    results = in_processes("__import__('os').getpid()", "print('noise') or 2", "1 / 0")
    child = next(results)
    assert child != os.getpid() and next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_a_dead_process_is_a_clear_error_and_ends_the_others():
    with pytest.raises(UserError, match="a worker process died"):
        list(in_processes("__import__('os')._exit(9)", "__import__('time').sleep(3000)"))


def test_processes_end_with_a_killed_parent_that_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, ldadual\n"
        "results = ldadual.Workers(2).map(max, 0, range(99), processes=True)\n"
        "print(next(results), flush=True)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    # The children hold standard error open, so this returns only once they have gone.
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (-signal.SIGKILL, b"0\n")
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_calls_side_by_side_give_their_results_and_their_failures(jobs):
    workers = Workers(jobs)
    assert workers.side_by_side(lambda: 1, lambda: workers.side_by_side(list)) == [1, [[]]]
    with pytest.raises(ZeroDivisionError), workers.meanwhile(lambda: 1 / 0):
        pass
