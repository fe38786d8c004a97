"""What the benchmarks measure with. Each figure is a ratio to a yardstick that is timed in the same run."""

import gc
import subprocess
import sys
import time
from functools import cached_property
from statistics import median

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from delvebook.campaign.campaign import create_campaign
from delvebook.core.records import Records
from delvebook.ui.kit.garbage import collect_on_this_thread
from delvebook.ui.kit.theme import follow_system_theme
from delvebook.ui.shell.warm_up import WarmUp
from delvebook.ui.shell.window import MainWindow

ONE_PARAGRAPH_PDF = """
import sys
sys.modules["uharfbuzz"] = None  # ReportLab would load it, and make the yardstick longer.
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import Paragraph, SimpleDocTemplate
pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
SimpleDocTemplate("y.pdf").build([Paragraph("One paragraph.", ParagraphStyle("y", fontName="Vera"))])
"""
CLICK_MS = 50


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self._windows = []

    @cached_property
    def y(self):
        """A whole Python process that builds a one-paragraph PDF with platypus and one embedded TTF."""
        return self.process([sys.executable, "-c", ONE_PARAGRAPH_PDF], runs=9)

    def process(self, command, runs=5, quiet=False):
        """The median seconds of a whole process, after one run to warm the disk's cache."""

        def once():
            start = time.perf_counter()
            subprocess.run(
                command,
                cwd=self.folder,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL if quiet else None,
                check=True,
            )
            return time.perf_counter() - start

        return median([once() for _ in range(runs + 1)][1:])

    def command(self, name, *arguments, goal_y=None, runs=5):
        """Times `delvebook ARGUMENTS`, run in `folder`. With no --seed, each run has new dice."""
        seconds = self.process([sys.executable, "-m", "delvebook", *map(str, arguments)], runs)
        self.ratio(name, seconds, self.y, "Y", goal_y)
        return seconds

    def window(self, records):
        """The real window, shown, on a new campaign file that holds these records."""
        if not QApplication.instance():
            app = QApplication([])
            collect_on_this_thread(app)
            follow_system_theme(app)
        path = self.folder / f"Benchmark {time.monotonic_ns()}.delve"
        create_campaign(path, Records.of(*records).rows())
        window = MainWindow()
        window.showNormal()
        window.resize(1280, 720)
        window.start(path)
        # As the program does in its first second.
        warm_up = WarmUp(window)
        while warm_up.timer.isActive():
            time.sleep(0.01)
            self.settle()
        self._windows.append(window)
        return window

    def gesture(self, name, act, goal_ms=CLICK_MS, runs=21, before=None, after=None):
        """Times `act(run_number)` up to the repaint that follows it, saving included."""
        times = []
        for number in range(runs):
            self._timed(before, number)
            times.append(self._timed(act, number))
            self._timed(after, number)
        middle = median(times)
        verdict = _verdict(middle * 1000, goal_ms, "ms")
        slowest = f"slowest {max(times) * 1000:.0f} ms"
        print(f"  {name:<58}{middle * 1000:8.1f} ms {middle / self.y:6.2f} Y   {verdict:<22}{slowest}")
        return middle

    def _timed(self, act, number):
        start = time.perf_counter()
        if act:
            act(number)
            self.settle()
        return time.perf_counter() - start

    def ratio(self, name, seconds, yardstick, unit, goal=None):
        ratio = seconds / yardstick
        print(f"  {name:<58}{seconds * 1000:8.1f} ms {ratio:6.2f} {unit}   {_verdict(ratio, goal, unit)}")

    def figure(self, name, value, unit, goal=None):
        """Anything that is not a time, such as megabytes."""
        print(f"  {name:<58}{value:8.1f} {unit:<14}{_verdict(value, goal, unit)}")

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
        gc.collect()


def _verdict(value, goal, unit):
    return "" if goal is None else f"goal {goal} {unit}: {'met' if value <= goal else 'MISSED'}"
