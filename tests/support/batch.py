"""Running a batch command in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from delvebook.cli.main import run


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def batch(*arguments):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    out.seek(0)
    return Ran(code, out.read(), err.getvalue())


def batch_json(*arguments):
    ran = batch(*arguments, "--format", "json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def refusal(*arguments):
    ran = batch(*arguments)
    assert (ran.code, ran.out) == (1, "")
    assert 1 <= len(ran.err.splitlines()) <= 2
    return ran.err
