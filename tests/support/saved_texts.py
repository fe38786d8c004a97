"""Watches a campaign for typed text that was saved, and that Undo can no longer bring back."""

import json


class SavedTexts:
    def __init__(self, workspace):
        self.typed, self.lost = set(), []
        self._history = workspace.campaign.history
        self._saved, self._steps = set(), {}
        workspace.changed.connect(lambda: self._check())

    def _check(self):
        done = [self._texts(step) for step in self._history.steps if step.number <= self._history.last_done]
        within_reach = set().union(*(before | after for before, after in done))
        gone = {
            (record_id, text)
            for record_id, text in self._saved - within_reach
            # A run of typing is undone whole, so a text on the way is found within the longer one.
            if not any(other == record_id and _within(text, longer) for other, longer in within_reach)
        }
        # What the user undid, he gave up.
        if self._history.redo_name is None:
            self.lost += gone
        self._saved -= gone
        if done:
            self._saved |= {each for each in done[-1][1] if each[1] in self.typed}

    def _texts(self, step):
        if step.number not in self._steps:
            edits = step.unpack().edits
            self._steps[step.number] = [
                {(row.id, text) for row in rows if row for text in _strings(json.loads(row.body))}
                for rows in ([edit.before for edit in edits], [edit.after for edit in edits])
            ]
        return self._steps[step.number]


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _within(text, longer):
    letters = iter(longer)
    return all(letter in letters for letter in text)
