"""Runs `deckseer serve` as a process of its own, on this machine's loopback address."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from typing import Any


@dataclass
class Running:
    process: "subprocess.Popen[str]"
    greeting: str

    @property
    def port(self) -> int:
        return int(re.findall(r"127\.0\.0\.1:(\d+)", self.greeting)[0])

    @property
    def join_code(self) -> str:
        return str(re.findall(r"with the code (\w+)", self.greeting)[0])

    @property
    def gm_code(self) -> str:
        return str(re.findall(r"\(code (\w+)\)", self.greeting)[0])

    @cached_property
    def connection(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def post(self, path: str, body: object, token: str | None = None) -> Any:
        return self._answer("POST", path, json.dumps(body), token)

    def get(self, path: str, token: str | None = None) -> Any:
        return self._answer("GET", path, None, token)

    def _answer(self, method: str, path: str, body: str | None, token: str | None) -> Any:
        self.connection.request(method, path, body, {"Authorization": f"Bearer {token}"} if token else {})
        response = self.connection.getresponse()
        answer = json.load(response)
        if response.status != 200:
            raise RuntimeError(answer["error"])
        return answer


@contextmanager
def running(data: Path, *options: str) -> Iterator[Running]:
    command = [sys.executable, "-m", "deckseer.service.cli.main", "serve", "--no-camera", *options]
    with subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", "0"],
        env={**os.environ, "DECKSEER_DATA": str(data), "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            assert process.stdout
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                if not line:
                    raise RuntimeError(f"The server did not start: {greeting}")
                greeting += line
            yield Running(process, greeting)
        finally:
            process.kill()
