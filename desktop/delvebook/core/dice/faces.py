"""What real dice showed, as it is typed."""

import re

from delvebook.core.errors import Refusal
from delvebook.core.wording import counted


def faces_in(text: str, count: int, sides: int) -> tuple[int, ...]:
    words = re.findall(r"[^\s,+]+", text)
    if sides in (10, 100):
        # Percentile dice show 00 for 100 and 07 for 7, and a d10 shows 0 for 10.
        words = [word.lstrip("0") or str(sides) for word in words]
    shown = {str(face): face for face in range(1, sides + 1)}
    if wrong := [word for word in words if word not in shown]:
        raise Refusal(f"A d{sides} shows 1 to {sides}, not “{wrong[0]}”.")
    if len(words) != count:
        raise Refusal(f"Type what {counted(count, 'die', 'dice')} showed, with spaces between.")
    return tuple([shown[word] for word in words])
