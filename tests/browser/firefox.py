"""Debian's Firefox, driven by WebDriver BiDi. Playwright needs a patched Firefox of its own."""

import json
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.samples import need
from tests.waiting import PATIENCE, wait_for

ENTER = "\ue007"


class Firefox:
    """One tab."""

    def __init__(self, link):
        self._link, self._ids = link, count(1)
        self.requests, self.errors = [], []
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        events = ["network.beforeRequestSent", "log.entryAdded"]
        self._call("session.subscribe", events=events, contexts=[self._tab])

    def _call(self, method, **params):
        number = next(self._ids)
        self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._link.recv(timeout=PATIENCE))).get("id") != number:
            event = message["params"]
            if "request" in event:
                self.requests.append(event["request"]["url"])
            elif event["level"] == "error":
                self.errors.append(event["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def value(self, expression):
        done = self._call(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"].get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def type(self, words):
        """Put a line in the field for typed actions, key by key."""
        self.value("document.querySelector('#typed').focus()")
        keys = [{"type": kind, "value": key} for key in words + ENTER for kind in ("keyDown", "keyUp")]
        self._call(
            "input.performActions", context=self._tab, actions=[{"type": "key", "id": "k", "actions": keys}]
        )


def _address(profile):
    with suppress(FileNotFoundError, ValueError):
        return "ws://127.0.0.1:{ws_port}/session".format_map(
            json.loads((profile / "WebDriverBiDiServer.json").read_text())
        )


@contextmanager
def firefox(profile, downloads, proxy_port):
    """Whatever Firefox itself would ask of the internet goes to a port on loopback."""
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
    }
    for scheme in ("http", "ssl"):
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy_port}
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [need("firefox-esr"), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = wait_for("Firefox to listen", lambda: _address(profile))
            with connect(address, open_timeout=PATIENCE, proxy=None, max_size=None) as link:
                yield Firefox(link)
        finally:
            process.terminate()
