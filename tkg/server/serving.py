"""Binding an address and running the application."""

import socket
from collections.abc import Callable

import uvicorn

from tkg.model.errors import InputError
from tkg.pipeline import Verifier
from tkg.server.app import application
from tkg.server.guard import is_loopback

_SHORTEST_TOKEN = 16
_MOST_CONNECTIONS = 256
_SECONDS_TO_FINISH = 5


def serve(
    verifier: Verifier, host: str, port: int, *, token: str | None, timeout: float, announce: Callable[[str], None]
) -> None:
    if token is None and not is_loopback(host):
        raise InputError(f"Serving on {host!r} lets other machines in, so it needs a token. Put one in TKG_TOKEN.")
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise InputError(f"TKG_TOKEN is too easy to guess. Use {_SHORTEST_TOKEN} characters or more.")
    config = uvicorn.Config(
        application(verifier, token, timeout),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with _listening(host, port) as listener:
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port} ({error.strerror}). Choose another --port.") from None
    # Accepted connections inherit this; without it each reply on a kept-alive connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
