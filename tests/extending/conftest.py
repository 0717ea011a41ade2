import pytest


@pytest.fixture(autouse=True)
def empty_folder(no_real_services, tmp_path, monkeypatch, server):
    """Work in an empty folder, where every `openai:` model is the loopback server."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
