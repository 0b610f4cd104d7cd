"""Runs the command line in this process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from fracas.cli import main


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def fracas(*words):
    out, err = io.StringIO(), io.StringIO()
    arguments = patch.object(sys, "argv", ["fracas", *map(str, words)])
    with arguments, redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit:
        main()
    return Done(exit.value.code, out.getvalue(), err.getvalue())
