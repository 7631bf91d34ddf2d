"""A provider on loopback, which answers as a test tells it to."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import tomli_w

HANG, HANG_UP = "hang", "hang up"
PRICES = {"input": 2, "output": 10}


def said(provider, text, stop=None, tokens=(100, 20)):
    read, written = tokens or (None, None)
    if provider == "anthropic":
        usage = {"input_tokens": read, "output_tokens": written}
        content = [{"type": "text", "text": text}]
        return 200, {"content": content, "stop_reason": stop or "end_turn", "usage": usage}
    message = {"role": "assistant", "content": text}
    if provider == "ollama":
        usage = {"prompt_eval_count": read, "eval_count": written}
        return 200, {"message": message, "done_reason": stop or "stop", **usage}
    usage = {"prompt_tokens": read, "completion_tokens": written}
    return 200, {"choices": [{"message": message, "finish_reason": stop or "stop"}], "usage": usage}


def error(status, kind="error", message="No.", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, {"error": {"type": kind, "message": message}}, named


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.heard.append((self.path, self.headers, body))
        answer = self.server.script[min(len(self.server.heard), len(self.server.script)) - 1]
        if answer == HANG:
            self.server.over.wait(30)
        if answer in (HANG, HANG_UP):
            return
        status, reply, *headers = answer(body) if callable(answer) else answer
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in dict(*headers, **{"content-length": str(len(data))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*script):
    """It gives each answer in turn, and then repeats the last."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.heard, server.over = script, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        try:
            yield server
        finally:
            server.over.set()
            server.shutdown()


def describe(**models):
    home = Path(os.environ["WORKINGS_HOME"])
    home.mkdir(exist_ok=True)
    (home / "models.toml").write_text(tomli_w.dumps({"models": models}))


def model(server, provider="ollama", **settings):
    return {"provider": provider, "model": "m", "url": server.url, **settings}
