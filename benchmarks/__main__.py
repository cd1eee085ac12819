"""Run every benchmark of the site in turn. Exits 1 if any finds a fault."""

import subprocess
import sys
import time

failed = []
for name in (
    "duplicates",
    "crashes",
    "outage",
    "upgrade",
    "load",
    "stalls",
    "streams",
    "matches",
    "polls",
    "live",
    "weight",
    "scale",
    "simulator",
):
    print(f"$ python -m benchmarks.{name}", flush=True)
    start = time.monotonic()
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
        failed.append(name)
    print(f"({time.monotonic() - start:.0f} s)\n", flush=True)
sys.exit(f"Faults in: {', '.join(failed)}" if failed else 0)
