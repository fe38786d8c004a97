"""Cancel for work that reports no progress, such as a library's reading of a file."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from delvebook.ui.kit.jobs import Outcome, Progress


def interruptible(work: Callable[[], Outcome]) -> Callable[[Progress], Outcome]:
    """A job for `run_job`. If it is cancelled, `work` runs on unheeded, so it must change nothing."""

    def job(progress: Progress) -> Outcome:
        pool = ThreadPoolExecutor(1)
        running = pool.submit(work)
        pool.shutdown(wait=False)
        while not wait([running], 0.02).done:
            progress(0, 0)
        return running.result()

    return job
