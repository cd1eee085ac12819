"""manage.py as a host runs it: in a process of its own, with a new data folder."""

import os
import re
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from blackjack_site.config import BASE_DIR

MANAGE = [sys.executable, str(BASE_DIR / "manage.py")]
RELEASES = sorted(dump.parent for dump in BASE_DIR.glob("tests/compat/*/database.sql"))


class Install:
    def __init__(self, folder, cleanup):
        self.folder = folder
        self.data = folder / "data"
        self.cleanup = cleanup
        self.environ = os.environ | {
            "BLACKJACK_DATA_DIR": str(self.data),
            "DJANGO_SETTINGS_MODULE": "blackjack_site.settings",
            "DATABASE_URL": "",
        }

    def restore(self, release):
        """Begin with a frozen site. The latest spares `serve` its migrations and its indices."""
        self.data.mkdir()
        with closing(sqlite3.connect(self.data / "blackjack.sqlite3")) as database:
            database.execute("PRAGMA synchronous=OFF")
            database.executescript((release / "database.sql").read_text("utf-8"))

    def start(self, *arguments, room=None, **environ):
        """`room` is the most bytes that a file may hold, which stands for a full disk."""

        def prepare():
            # Tests that run under nohup would start a server that ignores a hang-up.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            if room is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        process = subprocess.Popen(
            [*MANAGE, *map(str, arguments)],
            cwd=self.folder,
            env=self.environ | environ,
            preexec_fn=prepare,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        return process

    def run(self, *arguments, status=0, **environ):
        process = self.start(*arguments, **environ)
        output = process.communicate(timeout=120)[0]
        assert process.returncode == status, output
        return output

    def serve(self, **environ):
        return self.start("serve", "--port", free_port(), "--workers", 1, **environ)


class Visitor:
    """A browser without JavaScript, for a site that is really served."""

    def __init__(self, port):
        self.port, self.page = port, ""
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.get("/login/")

    def get(self, path, data=None):
        with self.opener.open(f"http://127.0.0.1:{self.port}{path}", data, timeout=60) as response:
            self.page = response.read().decode()
        return self.page

    def post(self, path, **fields):
        token = {"csrfmiddlewaretoken": self.value_of("csrfmiddlewaretoken")}
        return self.get(path, urlencode(token | fields).encode())

    def value_of(self, field):
        return re.search(f'name="{field}" value="([^"]*)"', self.page)[1]

    def play_round(self):
        """At a table with no insurance."""
        self.get("/table/")
        revision = self.value_of("revision")
        self.post("/table/", action="deal", bet=5, client_seed="test", revision=revision)
        if 'value="deal"' not in self.page:
            self.post("/table/", action="stand", revision=self.value_of("revision"))
        assert self.value_of("revision") != revision


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def announced_port(server):
    line = server.stdout.readline()
    match = re.match(r"Blackjack is ready at http://127\.0\.0\.1:(\d+)/", line)
    assert match, line + server.communicate(timeout=10)[0]
    return int(match[1])


def get(port, path, headers=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path, headers=headers or {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response
