"""The main function of a worker's process."""

import fcntl
import gc
import os
import pickle
import signal
from contextlib import suppress

from doc2struct import heartbeat
from doc2struct._fast.watch.posts import Post
from doc2struct.batch.startup import import_pyarrow_alone, keep_freed_memory, unused_hidden

YOUNG_OBJECTS = 2000  # between collections; a cycle may hold a whole document


def serve(calls: int, answers: int, post_file: int, lifeline: int) -> None:
    """Answer the supervisor's calls until it hangs up. The arguments are file descriptors."""
    _depend_on_supervisor(lifeline)
    post = Post(post_file)
    heartbeat.listen(post.beat)
    worker = None
    with (
        suppress(EOFError, ConnectionError, pickle.UnpicklingError),
        open(calls, "rb") as incoming,
        open(answers, "wb") as outgoing,
    ):
        gc.disable()
        job = pickle.load(incoming)  # one that was forked ahead may never get any
        keep_freed_memory()
        import_pyarrow_alone()
        with unused_hidden():
            from doc2struct.batch.worker import Worker
        gc.freeze()  # modules are never garbage, so no collection need look at them
        gc.set_threshold(YOUNG_OBJECTS)
        gc.enable()
        while True:
            method, arguments = pickle.load(incoming)
            try:
                worker = worker or Worker(job, post)
                answer = getattr(worker, method)(*arguments)
            except OSError as error:
                answer = OSError(error.errno, error.strerror or str(error))
            pickle.dump(answer, outgoing)
            outgoing.flush()
    os._exit(0)  # all that matters is published, and a draft needs no closing


def _depend_on_supervisor(lifeline: int) -> None:
    # Ctrl-C reaches the whole process group, but it is for the supervisor to say when to stop.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    # If the supervisor dies, this pipe closes, and on Linux the SIGIO ends us even in a hang.
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    # When memory runs out, the kernel should take a worker and leave its supervisor.
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")
