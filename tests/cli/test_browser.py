"""Runs the tests in tests/browser, which drive Chromium."""

import os
import subprocess

import pytest

from harness import BINARY, ROOT

SCRIPTS = sorted((ROOT / "tests/browser").glob("*.test.js"))


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_in_chromium(script):
    env = {**os.environ, "SITEGRAPH": str(BINARY)}
    subprocess.run(["node", script], env=env, check=True, timeout=600)
