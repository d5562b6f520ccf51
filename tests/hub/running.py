"""A real hub, in a process of its own, on a free loopback port."""

import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]


class RunningHub:
    """`with RunningHub(folder, "--max-tables", 3) as hub:` gives `url`, `socket_url`, `port` and `key`.

    It has no site unless the flags have --site, or `builds_site` is true.
    """

    def __init__(self, data, *flags, builds_site=False, env=None):
        self.data, self.port, self.process, self._env = Path(data), 0, None, env
        self._flags = [*map(str, flags), *([] if builds_site or "--site" in flags else ["--no-site"])]
        self._log = self.data.with_name(f"{self.data.name}.log")
        self.start()

    def start(self):
        """Return once it listens. A later start takes the same port."""
        command = [sys.executable, "-m", "tools", "serve", "--data", self.data, "--port", str(self.port)]
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *self._flags],
                cwd=ROOT,
                env=self._env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        address, key = self.process.stdout.readline(), self.process.stdout.readline()
        assert key, f"the hub did not start: {self.log()}"
        self.url, self.key = address.split()[-1], key.split()[-1]
        self.port = urlsplit(self.url).port
        self.socket_url = f"ws://127.0.0.1:{self.port}/chessnet"

    def kill(self):
        """With no warning."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        """All that it has written to standard error, in every run."""
        return self._log.read_text("utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.log(), self.log()
