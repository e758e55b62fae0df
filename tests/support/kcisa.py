"""A loopback stand-in for the Culture Portal's API and the dictionary's video host."""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit
from xml.sax.saxutils import escape

from sonqol.packs.importers.kcisa.web import Pace

KEY = "0b5e55ed-te5t+key/ab=="
LIST = "/openapi/service/rest/meta13/getCTE01701"
QUICK = Pace(between_requests=0, tries=3, first_wait=0.001)


def reply(status=200, content=b"", **headers):
    """An answer for `Portal.script`. Any function of the request handler is one too."""

    def answer(handler):
        handler.send_response(status)
        for name, value in {"Content_Length": len(content), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return answer


def page(items=(), total=None, code="0000", message="OK", as_json=False):
    if as_json:
        listed = {"item": items[0] if len(items) == 1 else list(items)} if items else ""
        header = {"resultCode": code, "resultMsg": message}
        body = {"items": listed, "totalCount": None if total is None else str(total)}
        return json.dumps({"response": {"header": header, "body": body}}).encode()
    fields = ("".join(f"<{k}>{escape(v or '')}</{k}>" for k, v in i.items()) for i in items)
    count = "" if total is None else f"<totalCount>{total}</totalCount>"
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<response>'
        f"<header><resultCode>{code}</resultCode><resultMsg>{escape(message)}</resultMsg></header>"
        f"<body><items>{''.join(f'<item>{item}</item>' for item in fields)}</items>{count}</body>"
        "</response>"
    ).encode()


class Portal:
    def __init__(self):
        self.items, self.videos, self.requests = [], {}, []
        self.as_json, self.states_total, self.page_limit = False, True, 100
        self._scripts = defaultdict(deque)
        portal = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    portal._answer(self)(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def add(self, title, video=None, field="subDescription", **fields):
        """List an entry, and return its video's path. `video` is its bytes, or an address."""
        path = f"/videos/{len(self.items)}_700X466.mp4"
        if isinstance(video, bytes):
            self.videos[path], video = video, self.url + path
        item = dict.fromkeys(["subDescription", "description", "signDescription", "signImages"])
        item |= {
            "title": title,
            "url": f"{self.url}/entry?n={len(self.items)}&view=1",
            "categoryType": "일상생활",
            "referenceIdentifier": f"{self.url}/thumbnail.jpg",
        }
        self.items.append(item | {field: video} | fields)
        return path

    def script(self, path, *answers):
        """The next requests for a path get these answers, and later ones the usual."""
        self._scripts[path].extend(answers)

    def queries(self):
        listed = (urlsplit(path) for path, _ in self.requests if path.startswith(LIST))
        return [parse_qs(parts.query, keep_blank_values=True) for parts in listed]

    def downloads(self):
        return [path for path, _ in self.requests if not path.startswith(LIST)]

    def _answer(self, handler):
        self.requests.append((handler.path, str(handler.headers)))
        path = urlsplit(handler.path).path
        if self._scripts[path]:
            return self._scripts[path].popleft()
        if path != LIST:
            return reply(content=self.videos[path]) if path in self.videos else reply(404)
        query = parse_qs(urlsplit(handler.path).query, keep_blank_values=True)
        if query.get("serviceKey") != [KEY]:
            return reply(401)
        if "keyword" not in query:
            return reply(content=page(code="9999", message="keyword is missing"))
        size = min(int(query["numOfRows"][0]), self.page_limit)
        first = (int(query["pageNo"][0]) - 1) * size
        total = len(self.items) if self.states_total else None
        return reply(content=page(self.items[first : first + size], total, as_json=self.as_json))
