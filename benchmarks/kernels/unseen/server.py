# Answers a browser's requests to switch lamps.
REQUESTS = [
    b"GET /lamp?id=2&level=75 HTTP/1.1\r\nHost: lamp\r\nAccept: */*\r\n\r\n",
    b"GET /state HTTP/1.1\r\nHost: lamp\r\n\r\n",
    b"GET /lamp?level=8&id=0 HTTP/1.1\r\nHost: lamp\r\n\r\n",
    b"POST /other HTTP/1.1\r\nHost: lamp\r\nContent-Length: 0\r\n\r\n",
]
levels = [0, 0, 0]


def answer(request):
    method, target, _ = request[: request.index(b"\r\n")].decode().split(" ")
    path, _, query = target.partition("?")
    status, body = "404 Not Found", ""
    if method == "GET" and path == "/lamp":
        fields = dict(pair.split("=") for pair in query.split("&"))
        levels[int(fields["id"])] = int(fields["level"])
        status, body = "200 OK", "done"
    elif method == "GET" and path == "/state":
        status, body = "200 OK", ",".join(str(level) for level in levels)
    return f"HTTP/1.1 {status}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


check = 0
for turn in range(1200):
    reply = answer(REQUESTS[turn % 4])
    check = (check * 31 + len(reply) + reply[-1]) & 0xFFFFFF
print(check)
