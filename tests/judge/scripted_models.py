"""An OpenAI-compatible server on loopback whose every reply, and fault, a test decides."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def says(content=None, *, finish="stop", **message):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": text, **message}}
    return raw(200, {"id": "1", "object": "chat.completion", "choices": [choice]})


def votes(verdict, confidence=0.9, reasoning="Because."):
    return says({"reasoning": reasoning, "verdict": verdict, "confidence": confidence})


def calls(tool, **arguments):
    call = {"id": "c1", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return says(finish="tool_calls", tool_calls=[call])


def raw(status, body, headers=(), *, missing=0):
    data = body.encode() if isinstance(body, str) else json.dumps(body).encode()

    def send(handler):
        handler.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data) + missing,
            **dict(headers),
        }.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return send


def hangs(handler):
    handler.server.closing.wait()


def drips(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.wait(0.05):
        handler.wfile.write(b" ")


def hangs_up(handler):
    handler.connection.close()


class Asked(dict):
    """A request's body."""

    @property
    def instructions(self):
        return self["messages"][0]["content"]

    @property
    def material(self):
        return json.loads(self["messages"][1]["content"])

    @property
    def tool_replies(self):
        return [json.loads(message["content"]) for message in self["messages"] if message["role"] == "tool"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = Asked(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        asked.authorization = self.headers["Authorization"]
        self.server.asked.append(asked)
        with suppress(ConnectionError):
            self.server.script(asked)(self)

    def log_message(self, *_):
        pass


class ScriptedModels(ThreadingHTTPServer):
    """`script` takes a request and returns one of the replies above."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.asked = []
        self.script = lambda asked: votes("pass")
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
