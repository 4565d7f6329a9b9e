"""A preview in a process of its own, as a user would start it."""

import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection


class Preview:
    def __init__(self, process):
        self.process = process
        self.address, port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline()).group(0, 1)
        self.port = int(port)

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=120))

    def ask(self, method, path, headers=()):
        """The response, with its bytes as `body`."""
        with self.connect() as connection:
            connection.request(method, path, headers=dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            return response

    def interrupt(self):
        """Gives the rest of its output and its errors."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=60)


@contextmanager
def preview(folder, *options):
    command = [sys.executable, "-m", "generator", "serve", "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, encoding="utf-8", **pipes) as process:
        try:
            yield Preview(process)
        finally:
            process.terminate()
            process.wait(60)
