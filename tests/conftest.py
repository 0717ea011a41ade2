import pytest
from loopback import Server


@pytest.fixture(autouse=True)
def no_real_services(monkeypatch):
    """No test sees the developer's keys, and a client left without a URL stays on this machine."""
    for name in ("OPENAI_API_KEY", "LANGSMITH_API_KEY", "LANGCHAIN_API_KEY", "SIMSTUD_LANGSMITH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")


@pytest.fixture
def server():
    with Server() as running:
        yield running
