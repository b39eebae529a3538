"""Every refusal has one shape, `{"error": {"code", "message"}}`, as a failed document has."""

import json
import logging
import traceback
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from emocause.errors import EmocauseError
from emocause.server import limits
from emocause.server.messages import TooLong

_NOT_JSON = "the body must be a JSON object in UTF-8, sent with Content-Type: application/json"
_HTTP_FAULTS = {
    400: ("bad_request", _NOT_JSON),
    401: ("unauthorized", "the API key is missing or wrong: send Authorization: Bearer KEY"),
    404: ("not_found", "there is no such path: /openapi.json lists them"),
    405: ("bad_request", "this path doesn't take that method: the Allow header lists its own"),
    413: (
        "too_long",
        f"the body is over {limits.BODY_BYTES:,} bytes: send the texts in several requests",
    ),
    500: ("internal", "the service failed on this request: its log says where"),
    503: ("busy", "the queue is full: send the request again after Retry-After seconds"),
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": str(limits.RETRY_SECONDS)}}


def refuse(status: int, headers: Mapping[str, str] | None = None) -> Response:
    return _refusal(status, *_HTTP_FAULTS[status], headers or _HEADERS.get(status))


def log_fault(fault: Exception) -> None:
    """The exception's type and frames only, since its message may quote a user's text."""
    frames = "".join(traceback.format_tb(fault.__traceback__))
    logging.getLogger("uvicorn.error").error("%s at\n%s", type(fault).__name__, frames)


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused_by_http(_: Request, fault: HTTPException) -> Response:
        return refuse(fault.status_code, fault.headers)

    @app.exception_handler(RequestValidationError)
    async def refused_by_schema(_: Request, fault: RequestValidationError) -> Response:
        return _refusal(422, *_explain(fault.errors()[0]))

    @app.exception_handler(EmocauseError)
    async def refused_by_analyzer(_: Request, fault: EmocauseError) -> Response:
        return _refusal(422, fault.code, fault.message)


def _explain(error: Mapping[str, Any]) -> tuple[str, str]:
    kind, path, details = error["type"], error["loc"][1:], error.get("ctx", {})
    if kind == "json_invalid":
        return "bad_request", f"the body is not JSON: {details['error']} (character {path[0]})"
    if not path:
        return "bad_request", _NOT_JSON
    place = f"{path[0]}{''.join(f'[{index}]' for index in path[1:])}"
    if kind == "too_long":
        return "too_long", f"{place}: the limit is {limits.TEXTS:,} texts a request: send fewer"
    if kind == "value_error":
        cause = details["error"]
        return "too_long" if isinstance(cause, TooLong) else "bad_request", f"{place}: {cause}"
    if kind == "extra_forbidden":
        return "bad_request", f"{place}: no such key: options are given to `emocause serve`"
    return "bad_request", f"{place}: {error['msg'].lower()}"


def _refusal(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    body = json.dumps({"error": {"code": code, "message": message}})
    return Response(body, status, headers, "application/json")
