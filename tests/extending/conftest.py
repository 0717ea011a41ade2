import sys

import pytest

from simstud.cli.app import main


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, server):
    """Work in an empty folder, where every `openai:` model is the loopback server."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Run `simstud ARGUMENTS` in this process, and return its exit status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["simstud", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return (ending.value.code, *capsys.readouterr())

    return run
