"""The benchmark's one table, and whether each of its rows meets its goal."""

from statistics import median

FRAME_MS = 16
"""For selecting, typing, scrolling, rolling, undoing and dragging."""
CLICK_MS = 50
"""For any other gesture, and for the slowest run of them all."""


class Table:
    def __init__(self):
        self.met = self.missed = self.failed = 0
        self._row("Work", "Measured", "Ratio", "Slowest", "Goal")

    def heading(self, title):
        print(title, flush=True)

    def gesture(self, name, seconds, y, goal_ms):
        """The median must meet the goal. No run may pass it or `CLICK_MS`, whichever is the longer."""
        middle, slowest, verdict = median(seconds) * 1000, max(seconds) * 1000, ""
        if goal_ms is not None:
            most = max(goal_ms, CLICK_MS)
            faults = [
                word for word, over in (("median", middle > goal_ms), ("slowest", slowest > most)) if over
            ]
            verdict = self._verdict(f"{goal_ms} ms, slowest {most}", not faults, " and ".join(faults))
        self._row(f"  {name}", f"{middle:.1f} ms", f"{middle / 1000 / y:.2f} Y", f"{slowest:.0f} ms", verdict)

    def background(self, name, seconds, pause, y):
        """However long it takes, the window may not pause for more than `CLICK_MS`."""
        middle, verdict = median(seconds), self._verdict(f"pauses of {CLICK_MS} ms", pause * 1000 <= CLICK_MS)
        self._row(
            f"  {name}", f"{middle * 1000:.1f} ms", f"{middle / y:.2f} Y", f"{pause * 1000:.0f} ms", verdict
        )

    def ratio(self, name, seconds, yardstick, unit, goal=None, at_least=None, slowest=None):
        ratio = seconds / yardstick
        verdict = "" if goal is None else self._verdict(f"{goal} {unit}", ratio <= goal)
        if at_least is not None:
            verdict = self._verdict(f"at least {at_least}", ratio >= at_least)
        longest = "" if slowest is None else f"{slowest * 1000:.0f} ms"
        self._row(f"  {name}", f"{seconds * 1000:.1f} ms", f"{ratio:.2f} {unit}", longest, verdict)

    def figure(self, name, value, unit, goal=None):
        verdict = "" if goal is None else self._verdict(f"{goal} {unit}", value <= goal)
        self._row(f"  {name}", f"{value:.1f} {unit}", "", "", verdict)

    def skipped(self, reason):
        self._row(f"  {reason}", "", "", "", "skipped")

    def failure(self, error):
        self.failed += 1
        print(f"  FAILED: {type(error).__name__}: {error}", flush=True)

    def finish(self, seconds):
        print(f"{self.met} met, {self.missed} missed, {self.failed} failed, in {seconds:.0f} s")

    def _verdict(self, goal, is_met, fault=""):
        self.met += is_met
        self.missed += not is_met
        return f"{goal}: met" if is_met else f"{goal}: MISSED {fault}"

    @staticmethod
    def _row(name, measured, ratio, slowest, goal):
        print(f"{name:<60}{measured:>11}  {ratio:<21}{slowest:>8}  {goal}".rstrip(), flush=True)
