import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the fault benchmark needs fork")
def test_the_quick_form_of_the_fault_benchmark(minilm):
    """In a process of its own: other tests leave threads, which make forking unsafe."""
    quick = ["--rounds", "16", "--writers", "20", "--flips", "4"]
    finished = subprocess.run(
        [sys.executable, "-m", "tests.bench.faults", *quick],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert finished.returncode == 0, finished.stderr
    assert len(finished.stdout.splitlines()) == 5
