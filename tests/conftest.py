import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from sleuth.cli.main import main

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=2000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has an English locale, a plain 80-column screen and a data folder of its own."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(folder))
    for name, value in {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return folder


class Done(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def sleuth():
    """Run the command line in this process, with text or bytes piped to it."""

    def run(*args, stdin="", encoding="utf-8"):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
        with pytest.MonkeyPatch.context() as patch:
            for name, stream in {"stdin": io.TextIOWrapper(io.BytesIO(data)), "stdout": out, "stderr": err}.items():
                patch.setattr(sys, name, stream)
            with pytest.raises(SystemExit) as stop:
                main([str(arg) for arg in args])
        return Done(stop.value.code or 0, *(stream.buffer.getvalue().decode(encoding) for stream in (out, err)))

    return run
