"""Puts the routes, the pages and the guard together."""

import mimetypes
from collections.abc import Collection
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from deckseer.rules.errors import DeckseerError, InvalidError
from deckseer.service.table.faults import invalid
from deckseer.service.trouble import explain_import
from deckseer.service.web.bodies import BodyLimit
from deckseer.service.web.errors import UnavailableError, refusal
from deckseer.service.web.guard import Guard
from deckseer.service.web.room import Room
from deckseer.service.web.routes import cameras, decks, joining, photos, play, reference, tables

# Windows takes these from its registry, where other programs often leave them wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _Pages(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(room: Room, names: Collection[str] = ()) -> FastAPI:
    """The server for a room that has been entered. `names` are more host names to answer to."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(title="deckseer", openapi_url=None, redirect_slashes=False)
    app.state.room = room
    for routes in (reference, joining, tables, play, cameras, photos):
        app.include_router(routes.router)
    app.include_router(decks.router_for(room))
    app.mount("/static", _Pages(directory=joining.PAGES))
    for kind in (
        DeckseerError,
        RequestValidationError,
        HTTPException,
        ClientDisconnect,
        ImportError,
        Exception,
    ):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(BodyLimit)
    app.add_middleware(Guard, devices=room.devices, names=names)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = invalid([{**fault, "loc": fault["loc"][1:]} for fault in error.errors()])  # Less "query".
    elif isinstance(error, ClientDisconnect):
        error = InvalidError("The request was cut off.")
    elif isinstance(error, ImportError):
        error = UnavailableError(explain_import(error))
    if isinstance(error, DeckseerError):
        return refusal(error)
    if isinstance(error, HTTPException):
        code = {404: "missing", 413: "too-large"}.get(error.status_code, "invalid")
        words = error.detail
        if error.status_code in (404, 405):
            words = f"There is nothing to {request.method} at {request.url.path[:80]!r}."
        return JSONResponse({"error": words, "code": code}, error.status_code, error.headers)
    words = "Something went wrong in deckseer. The server's terminal has the details; please report them."
    return JSONResponse({"error": words, "code": "fault"}, 500)
