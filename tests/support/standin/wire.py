"""Request bodies and JSON responses."""

import json
import re
import time
from dataclasses import dataclass

from aiohttp import web

from tests.support.standin import faults
from tests.support.standin.messages import File


@dataclass
class Body:
    data: dict
    files: list
    arrived_at: float
    wall_time: float


async def read_body(request):
    """Read a JSON or multipart body. Its times are taken after the last byte and before any parsing."""
    try:
        raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise faults.Refused(faults.TOO_LARGE) from None
    except ConnectionError:
        raise faults.Refused(faults.INVALID_BODY, "the sender went away") from None
    body = Body({}, [], time.perf_counter(), time.time())
    if request.content_type != "multipart/form-data":
        body.data = json.loads(raw)
        return body
    boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        headers, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if filename := re.search(r'filename="(.*)"', headers.decode()):
            body.files.append(File(filename[1], content))
        else:
            body.data = json.loads(content)
    return body


def respond(data, status=200, headers=None):
    # discord.py does not parse the body if the content type names a charset, as aiohttp's json_response does.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


def respond_with_fault(fault, detail=None):
    data = {"message": fault.message, "code": fault.code}
    headers = {"Via": "1.1 google"}  # Without this, discord.py takes a 429 for a ban by Cloudflare.
    if detail:
        data["errors"] = {"body": {"_errors": [{"code": "INVALID", "message": detail}]}}
    if fault.status == 429:
        data |= {"retry_after": fault.retry_after, "global": fault.is_global}
        headers["Retry-After"] = str(int(fault.retry_after) + 1)
        headers["X-RateLimit-Scope"] = "global" if fault.is_global else "user"
        if fault.is_global:
            headers["X-RateLimit-Global"] = "true"
    return respond(data, fault.status, headers)
