import base64

import pytest

from docs.plugins.playground.session import Session


class Driven(Session):
    """A session whose actions must work."""

    def do(self, action, **details):
        reply = self.act(action, **details)
        assert "error" not in reply, reply["error"]
        return reply

    def table(self, text, name="mine.csv", **details):
        return self.do(
            "table", name=name, content=base64.b64encode(text.encode()).decode(), **details
        )

    def export(self, kind="link"):
        return self.do("export", kind=kind)["text"]

    def reloaded(self):
        other = Driven()
        other.do("restore", text=self.export())
        return other

    @property
    def weights(self):
        return [(weights.tolist(), biases.tolist()) for weights, biases in self.state.net.layers]


@pytest.fixture
def start():
    def started(name="Circle"):
        session = Driven()
        session.do("restore", text=session.act("preset", name=name, save=True)["link"])
        return session

    return started


@pytest.fixture
def diamond(start):
    return start("Diamond")
