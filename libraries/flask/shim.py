"""Flask's request, responses and settings."""

from __future__ import annotations

import json
from typing import Any

from ..python.interface import Shim, members_of
from ..python.settings import Settings
from ..python.web_requests import Request, the_request
from ..python.web_responses import HttpError, Redirect, Response, as_response, rendered, url_named


class FlaskRequest(Request):
    def __init__(self) -> None:
        super().__init__()
        self.data = self._text.encode()
        self.json = self.form = self.values = self.parsed()

    def get_json(self, *_: Any, **__: Any) -> Any:
        return self.json

    def get_data(self, *_: Any, as_text: bool = False, **__: Any) -> Any:
        return self._text if as_text else self.data


def _abort(*arguments: Any, **options: Any) -> None:
    raise HttpError(*arguments, **options)


_FLASK = {
    "Response": Response,
    "abort": _abort,
    "jsonify": lambda *values, **fields: Response(values[0] if len(values) == 1 else list(values) or fields),
    "json": json,
    "make_response": lambda *parts: as_response(parts[0] if len(parts) == 1 else parts),
    "redirect": Redirect,
    "render_template": lambda template, **context: rendered(template, context),
    "stream_with_context": lambda stream: stream,
    "url_for": url_named,
}

SHIM = Shim(
    replacements={
        **members_of("flask", _FLASK),
        "flask.request": property(lambda _: the_request(FlaskRequest)),
        **dict.fromkeys(("flask.Flask().config", "flask.current_app.config"), Settings()),
    },
    requests={"flask": FlaskRequest, "": FlaskRequest},
)
