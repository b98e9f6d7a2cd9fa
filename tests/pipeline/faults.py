"""Run a command in a process of its own, and strike it at its n-th step on the file system."""

import errno
import itertools
import multiprocessing
import os
import re
import resource
import signal
import sys

from ldadual import cli

_STEPS = {"open", "os.link", "os.mkdir", "os.remove", "os.rename", "os.symlink", "shutil.rmtree"}
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([__name__, "pytest", "tests.pipeline.warm_up"])


def strike(arguments, out, fault, at, only=""):
    """The exit code and standard error. `fault` is a signal's name, "ENOSPC" or "size limit".

    With no step `at`, the exit code is 0. A size limit is of `at` bytes, and is the system's own.
    The pattern `only` chooses the steps that count, by their audit event and its details.
    """
    log = out.with_name("stderr.txt")
    arguments = [*map(str, arguments), "--out", str(out), "--quiet"]
    victim = _processes.Process(target=_suffer, args=(arguments, str(out), fault, at, only, log))
    victim.start()
    victim.join(120)
    victim.kill()
    return victim.exitcode, log.read_text()


def _suffer(arguments, out, fault, at, only, log):
    steps = itertools.count()

    def watch(event, details):
        if event not in _STEPS or out not in str(details):
            return
        if event == "open" and not details[2] & (os.O_WRONLY | os.O_RDWR):
            return
        if event == "os.mkdir" and os.path.isdir(details[0]):
            return
        if re.match(only, f"{event} {details}") and next(steps) == at:
            print("struck", file=sys.stderr, flush=True)
            if fault == "ENOSPC":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            signal.raise_signal(getattr(signal, fault))

    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    if fault == "size limit":
        resource.setrlimit(resource.RLIMIT_FSIZE, (at, at))
    else:
        sys.addaudithook(watch)
    sys.argv[1:] = arguments
    cli.main()
