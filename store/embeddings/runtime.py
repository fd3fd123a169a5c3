"""ONNX Runtime as every network here uses it: on one thread, silent, and with no telemetry."""

import os
from pathlib import Path
from typing import Any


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
