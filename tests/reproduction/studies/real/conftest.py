import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(scope="session")
def outside_data(root):
    folder = root.parent / "shared" / "data"
    if not (folder / "leg1_llama3").is_dir():
        pytest.skip("needs a local copy of the authors' frozen arrays and of XQuAD")
    return folder


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path not in self.server.files:
            self.send_error(404)
            return
        body = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self.server.cut else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """A loopback server of `files`, which lists its `requests`, and stops halfway through a file if `cut` is set."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut = {}, [], False
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def small_model():
    """The name of a small real model. Where it cannot be had the test skips, but in CI it fails."""
    hub = pytest.importorskip("huggingface_hub", reason="needs the scoring extra")
    pytest.importorskip("torch", reason="needs the scoring extra")
    name = "google/flan-t5-small"
    try:
        hub.hf_hub_download(name, "model.safetensors")
    except OSError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"needs {name} from Hugging Face: {error}")
    return name
