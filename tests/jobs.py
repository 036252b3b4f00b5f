"""Without a host, work is done at once. Here a test can hold it back, to look at the meantime."""

from contextlib import contextmanager
from unittest import mock

from neuron_lab.runs import executor


class HeldJob:
    def __init__(self):
        self.outcome, self.waiters = None, []

    def done(self):
        return self.outcome is not None

    def result(self):
        return self.outcome.result()

    def finish(self, outcome):
        self.outcome = outcome
        for resume in self.waiters:
            resume()

    def __await__(self):
        if not self.done():
            yield self
        return self.result()


class HeldJobs(executor.Executor):
    """Holds what spawned coroutines ask of workers. What an action awaits is done at once."""

    def __init__(self):
        self.waiting, self.depth = [], 0

    def submit(self, function, args, quick):
        if not self.depth:
            return super().submit(function, args, quick)
        self.waiting.append((job := HeldJob(), function, args))
        return job

    def spawn(self, coroutine):
        def resume():
            self.depth += 1
            try:
                coroutine.send(None).waiters.append(resume)
            except StopIteration as end:
                job.finish(executor.Finished(end.value))
            except Exception as error:
                job.finish(executor.Finished(error=error))
            finally:
                self.depth -= 1

        job = HeldJob()
        resume()
        return job

    def run(self, count=1, error=None):
        """Finish that many of the waiting calls, in order, or let them fail."""
        while count and self.waiting:
            job, function, args = self.waiting.pop(0)
            job.finish(executor.Finished(error=error) if error else self.offload(function, args))
            count -= 1


@contextmanager
def held_jobs():
    with mock.patch.object(executor, "installed", jobs := HeldJobs()):
        yield jobs
        jobs.run(-1)
