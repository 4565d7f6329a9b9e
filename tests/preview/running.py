"""A preview in a process of its own, as a user would start it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.support.store import link_store


class Preview:
    def __init__(self, process):
        self.process = process
        printed = re.search(r"(http://127\.0\.0\.1:(\d+)/)#secret=(\w+)", process.stdout.readline())
        self.whole_address, self.address, self.port, self.secret = printed[0], printed[1], int(printed[2]), printed[3]
        self.authorized = {"Authorization": f"Bearer {self.secret}"}

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=120))

    def ask(self, method, path, headers=(), body=None):
        """The response, with its bytes as `body`."""
        with self.connect() as connection:
            connection.request(method, path, body, headers=dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            return response

    def act(self, action, /, **given):
        """The status and the JSON of an action that is asked for with the secret."""
        response = self.ask("POST", f"/files/{action}", self.authorized, json.dumps(given))
        return response.status, json.loads(response.body)

    def interrupt(self):
        """Gives the rest of its output and its errors."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=60)


@contextmanager
def preview(folder, *options, browser=""):
    """The user's own files go in the folder's `.home`. `browser` is a command for it to open."""
    command = [sys.executable, "-m", "generator", "serve", "--port", "0", *options]
    if not browser:
        command.append("--no-browser")
    link_store(folder)
    home = str(folder / ".home")
    environment = os.environ | {"APPDATA": home, "XDG_CONFIG_HOME": home, "BROWSER": browser}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, env=environment, encoding="utf-8", **pipes) as process:
        try:
            yield Preview(process)
        finally:
            process.terminate()
            process.wait(60)
