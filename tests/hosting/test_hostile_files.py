"""Files within the size limits that are built to exhaust a parser, read under caps on memory and time."""

import resource
import subprocess
import sys

import pytest

HEAD = b'{"format":1,"game":"burn-bryte","title":"x","seals":[],'


def caps():
    resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20, 400 * 2**20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize(
    ("command", "data"),
    [
        ("check", b"a" + b".a" * 100_000 + b"=1"),
        ("check", b"a=" + b"[" * 200_000),
        ("replay", HEAD + b'"junk":[' + b"[[[[[[[[]]]]]]]]," * 460_000 + b"0]}"),
        ("replay", HEAD + b'"steps":[{"step":1,"events":[' + b"0," * 3_900_000 + b"0]}]}"),
        ("replay", b"[" * 7_000_000),
    ],
    ids=["dotted key", "deep TOML", "wide junk", "many events", "deep JSON"],
)
def test_a_hostile_file_is_refused_within_the_caps(tmp_path, command, data):
    (tmp_path / "file").write_bytes(data)
    done = subprocess.run(
        [sys.executable, "-m", "bot", command, tmp_path / "file"],
        preexec_fn=caps,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2 and done.stderr.startswith("Error: "), done.stderr
