"""ONNX Runtime as every network here uses it: one thread a run, silent, and with no telemetry."""

import os
from pathlib import Path
from typing import Any

_MAX_THREADS = 4


def thread_count() -> int:
    """For running a network on many texts at once."""
    return min(os.cpu_count() or 1, _MAX_THREADS)


def session_options() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows has a channel of its own for them.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return options


def open_session(graph: Path | bytes, options: Any) -> Any:
    import onnxruntime

    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
