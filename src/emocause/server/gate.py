"""What every request passes first: the API key and the body limit, before any body is read."""

import time
from collections.abc import Collection
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from emocause.server import limits
from emocause.server.metrics import Metrics
from emocause.server.refusals import log_fault, refuse


class Gate:
    """ASGI middleware. All but `open_paths` need the key. `api_paths` are counted by name."""

    def __init__(
        self,
        app: ASGIApp,
        *,
        api_key: str | None,
        open_paths: Collection[str],
        api_paths: Collection[str],
        metrics: Metrics,
    ) -> None:
        self._app = app
        self._api_key = api_key
        self._open_paths = open_paths
        self._api_paths = api_paths
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = time.perf_counter()
        path = scope["path"] if scope["path"] in self._api_paths else "other"

        async def send_counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._metrics.requests.labels(path, message["status"]).inc()
                self._metrics.seconds.labels(path).observe(time.perf_counter() - started)
            await send(message)

        try:
            await self._choose(scope)(scope, _limited(receive), send_counted)
        except Exception as fault:
            log_fault(fault)
            await refuse(500)(scope, receive, send_counted)

    def _choose(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        if self._api_key and scope["path"] not in self._open_paths:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = compare_digest(given.strip().encode(), self._api_key.encode())
            if scheme.lower() != "bearer" or not matches:
                return refuse(401)
        if int(headers.get("content-length", "0")) > limits.BODY_BYTES:
            return refuse(413)
        return self._app


def _limited(receive: Receive) -> Receive:
    """A chunked body declares no length, so it is counted as it arrives."""
    received = 0

    async def receive_counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limits.BODY_BYTES:
            raise HTTPException(413)
        return message

    return receive_counted
