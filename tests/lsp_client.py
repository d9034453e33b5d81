"""A small client of `gpulint lsp`, for the tests, the typing replay and the benchmark."""

import json
import os
import select
import subprocess
from typing import Any, Optional

Json = Any
PATIENCE_SECONDS = 120


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, command: list[str], cwd: Optional[str] = None, env: Optional[dict[str, str]] = None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=cwd, env=env)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.unread = b""
        self.last_number = 0
        self.passed_over: list[Json] = []

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def read_more(self) -> None:
        if not select.select([self.output], [], [], PATIENCE_SECONDS)[0]:
            raise TimeoutError("the server does not answer")
        data = os.read(self.output.fileno(), 1 << 16)
        if not data:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.unread += data

    def receive(self) -> Json:
        while b"\r\n\r\n" not in self.unread:
            self.read_more()
        header, self.unread = self.unread.split(b"\r\n\r\n", 1)
        length = int(header.removeprefix(b"Content-Length: "))
        while len(self.unread) < length:
            self.read_more()
        body, self.unread = self.unread[:length], self.unread[length:]
        return json.loads(body)

    def wait_for(self, key: str, value: Json) -> Json:
        while (message := self.receive()).get(key) != value:
            self.passed_over.append(message)
        return message

    def notify(self, method: str, params: Json = None) -> None:
        self.write(frame({"jsonrpc": "2.0", "method": method, "params": params}))

    def request(self, method: str, params: Json = None) -> Json:
        """The whole response, with its `result` or its `error`."""
        self.last_number += 1
        self.write(frame({"jsonrpc": "2.0", "id": self.last_number, "method": method, "params": params}))
        return self.wait_for("id", self.last_number)

    def initialize(self, capabilities: Json = None) -> Json:
        result = self.request("initialize", {"processId": None, "rootUri": None, "capabilities": capabilities or {}})
        self.notify("initialized", {})
        return result["result"]

    def diagnostics(self) -> Json:
        return self.wait_for("method", "textDocument/publishDiagnostics")["params"]["diagnostics"]

    def open(self, uri: str, text: str) -> Json:
        document = {"uri": uri, "languageId": "sh", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return self.diagnostics()

    def change(self, uri: str, text: str) -> Json:
        self.last_number += 1
        document = {"uri": uri, "version": self.last_number}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        return self.diagnostics()

    def close(self, uri: str) -> Json:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
        return self.diagnostics()

    def ask(self, feature: str, uri: str, **params: Json) -> Json:
        return self.request(f"textDocument/{feature}", {"textDocument": {"uri": uri}, **params})["result"]

    def finish(self) -> int:
        """Ends the session as an editor does, and gives the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()
