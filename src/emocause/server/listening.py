"""The socket, the API key, and the server's life from start to signal."""

import os
import re
import signal
import socket
import sys
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from emocause.errors import EmocauseError
from emocause.server import limits

KEY_VARIABLE = "EMOCAUSE_API_KEY"


def read_api_key() -> str | None:
    if KEY_VARIABLE not in os.environ:
        return None
    # A key from a file ends in a line break. An empty one is a secret that failed to arrive.
    key = os.environ[KEY_VARIABLE].strip()
    if not re.fullmatch(r"[!-~]+", key):
        raise EmocauseError(
            "bad_option",
            f"{KEY_VARIABLE} is empty or can't go in a header: use ASCII letters, digits and "
            "punctuation, or unset it",
        )
    return key


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as fault:
        raise EmocauseError(
            "bad_option",
            f"can't listen on {host} port {port}: {fault.strerror}: give another --host or --port",
        ) from None
    # Connections inherit this. Without it, a body waits for its headers' acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def announcements(address: str, port: int, api_key: str | None) -> list[str]:
    """What to tell the person who starts the service on this bound address."""
    host = f"[{address}]" if ":" in address else address
    listening = f"listening on http://{host}:{port}"
    if api_key or ip_address(address).is_loopback:
        return [listening]
    warning = f"warning: anyone who can reach {host} can use this service: set {KEY_VARIABLE}"
    return [warning, listening]


def prepare_signals() -> None:
    # The command line lets a closed pipe end the process, and here that is any client hanging up.
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    # Uvicorn raises the signal again after the last answer. A stop that was asked for is success.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit(0))


def create_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws="none",
        log_level="warning",
        # A request's address may hold a user's text.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=limits.SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
