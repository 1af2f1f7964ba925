"""Takes the place of the requests package. Each case puts the service's reply in reply.json."""

import json
from pathlib import Path


class Response:
    status_code = 200

    def json(self) -> object:
        return json.loads(Path("reply.json").read_text(encoding="utf-8"))


def get(url: str, **options: object) -> Response:
    return Response()
