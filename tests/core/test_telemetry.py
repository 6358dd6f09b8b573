import os
import subprocess
import sys


def test_onnxruntime_makes_no_device_id(tmp_path):
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    del environment["ORT_DISABLE_TELEMETRY"]  # Importing core has set it here.
    subprocess.run(
        [sys.executable, "-c", "import core.engines.dino.network"], env=environment, check=True
    )
    assert not list(tmp_path.iterdir())
