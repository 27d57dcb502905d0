"""The long run of the SIGKILL test."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.hosting.killing import ordeal

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        totals = asyncio.run(ordeal(Path(folder), kills=200, seed=2))
    print("Nothing lost or repeated:", ", ".join(f"{count} {what}" for what, count in totals.items()))
