"""What the benchmarks measure with. Each figure is a ratio to a yardstick that is timed in the same run."""

import gc
import pkgutil
import subprocess
import sys
import time
from functools import cached_property
from importlib import import_module
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QProgressDialog

from delvebook.__main__ import THREAD_TURN_SECONDS
from delvebook.campaign.campaign import create_campaign
from delvebook.core.records import Records
from delvebook.ui.kit.garbage import collect_on_this_thread
from delvebook.ui.kit.jobs import SECONDS_BEFORE_DIALOG
from delvebook.ui.kit.theme import QT_ARGUMENTS, follow_system_theme
from delvebook.ui.shell.warm_up import WarmUp
from delvebook.ui.shell.window import MainWindow
from tests.benchmarks.table import CLICK_MS, Table

ONE_PARAGRAPH_PDF = """
import sys
sys.modules["uharfbuzz"] = None  # ReportLab would load it, and make the yardstick longer.
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import Paragraph, SimpleDocTemplate
pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
SimpleDocTemplate("y.pdf").build([Paragraph("One paragraph.", ParagraphStyle("y", fontName="Vera"))])
"""
YARDSTICK = [sys.executable, "-c", ONE_PARAGRAPH_PDF]
# A process is charged with the memory of the one that starts it, so a small one does that.
TIME_AND_PEAK = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


def measures():
    """Each `measure_*` function in this folder, with its title."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        for name, measure in vars(import_module(f"tests.benchmarks.{module.name}")).items():
            if name.startswith("measure_"):
                yield f"{module.name}: {name.removeprefix('measure_').replace('_', ' ')}", measure


def delvebook(*arguments):
    """With no --seed, each run has new dice."""
    return [sys.executable, "-m", "delvebook", *map(str, arguments)]


class Bench:
    def __init__(self, folder):
        self.folder, self.table = folder, Table()
        self._windows = []

    def run(self, title, measure):
        """One that fails is a row of the table, and the rest still run."""
        self.table.heading(title)
        try:
            measure(self)
        except Exception as error:
            self.table.failure(error)
        self.close_windows()

    @cached_property
    def y(self):
        """A whole Python process that builds a one-paragraph PDF with platypus and one embedded TTF."""
        return self.process(YARDSTICK, runs=15)

    def process(self, command, runs=5):
        """The median seconds of a whole process, run in `folder`."""

        def once():
            start = time.perf_counter()
            self.output_of(command, stdout=subprocess.DEVNULL)
            return time.perf_counter() - start

        return median([once() for _ in range(runs)])

    def output_of(self, command, stdout=subprocess.PIPE):
        done = subprocess.run(command, cwd=self.folder, stdout=stdout, stderr=subprocess.PIPE, check=False)
        if done.returncode:
            raise ChildProcessError(done.stderr.decode(errors="replace").strip())
        return done.stdout

    def command(self, name, *arguments, goal_y=None, runs=None):
        """Times `delvebook ARGUMENTS`. One with a goal is run more often, in turn with the yardstick."""
        ours, yardsticks = [], []
        for _ in range(runs or (9 if goal_y else 3)):
            yardsticks.append(self.process(YARDSTICK, runs=1) if goal_y else self.y)
            ours.append(self.process(delvebook(*arguments), runs=1))
        seconds = median(ours)
        self.table.ratio(name, seconds, median(yardsticks), "Y", goal_y, slowest=max(ours))
        return seconds

    def memory(self, name, command, goal_mb):
        """Runs a process once for the most memory that it takes, and gives its seconds."""
        if sys.platform == "win32":
            self.table.skipped(f"{name}: Windows does not tell its memory")
            return self.process(command, runs=1)
        seconds, peak = map(float, self.output_of([sys.executable, "-c", TIME_AND_PEAK, *command]).split())
        self.table.figure(f"{name}: most memory", peak, "MB", goal_mb)
        return seconds

    def window(self, records):
        """The real window, shown, on a new campaign file that holds these records."""
        if not QApplication.instance():
            qInstallMessageHandler(lambda *_: None)  # Offscreen, Qt remarks on every dialog.
            app = QApplication(QT_ARGUMENTS)
            sys.setswitchinterval(THREAD_TURN_SECONDS)
            collect_on_this_thread(app)
            follow_system_theme(app)
        path = self.folder / f"Benchmark {time.monotonic_ns()}.delve"
        create_campaign(path, Records.of(*records).rows())
        window = MainWindow()
        window.showNormal()
        window.resize(1280, 720)
        window.start(path)
        # As the program does in its first second.
        gc.freeze()
        warm_up = WarmUp(window)
        while warm_up.timer.isActive():
            time.sleep(0.01)
            self.settle()
        self._windows.append(window)
        return window

    def gesture(self, name, act, goal_ms=CLICK_MS, runs=15, before=None, after=None):
        """Times `act(run_number)` up to the repaint that follows it, saving included."""
        times = []
        for number in range(runs):
            self._timed(before, number)
            times.append(self._timed(act, number))
            self._timed(after, number)
        self.table.gesture(name, times, self.y, goal_ms)

    def background(self, name, act, runs=3, after=None):
        """For work that may take long. It is judged by the longest time for which the window did not answer.

        That leaves out the moment for which a job is waited for before its Cancel button appears.
        """
        times, pauses, last, waited_for = [], [], 0, None

        def beat():
            nonlocal last, waited_for
            now, dialog = time.perf_counter(), QApplication.activeModalWidget()
            is_new = isinstance(dialog, QProgressDialog) and dialog is not waited_for
            pauses.append(now - last - is_new * SECONDS_BEFORE_DIALOG)
            last, waited_for = now, dialog

        timer = QTimer(interval=1)
        timer.timeout.connect(beat)
        for number in range(runs):
            timer.start()
            last = time.perf_counter()
            times.append(self._timed(act, number))
            beat()
            timer.stop()
            self._timed(after, number)
        self.table.background(name, times, max(pauses), self.y)

    def _timed(self, act, number):
        start = time.perf_counter()
        if act:
            act(number)
            self.settle()
        return time.perf_counter() - start

    def until(self, is_done):
        self.settle()
        while not is_done():
            self.settle()

    @staticmethod
    def settle():
        QApplication.processEvents()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def close_windows(self):
        while self._windows:
            window = self._windows.pop()
            window.close()
            window.deleteLater()
            self.settle()
        gc.unfreeze()
        gc.collect()
