"""Likes an article over the TCP bridge, and prints every change until it is stopped. It needs bridges.tcpPort.

    PLAUDIT_KEY=… python3 examples/python/client.py 127.0.0.1 7000
"""

import asyncio
import json
import os
import sys


def send(writer: asyncio.StreamWriter, **envelope) -> None:
    data = json.dumps(envelope).encode()
    writer.write(len(data).to_bytes(4, "big") + data)


async def receive(reader: asyncio.StreamReader) -> dict:
    length = int.from_bytes(await reader.readexactly(4), "big")
    return json.loads(await reader.readexactly(length))


async def keep_alive(writer: asyncio.StreamWriter) -> None:
    while True:
        await asyncio.sleep(20)
        send(writer, type="ping")


async def listen(reader: asyncio.StreamReader) -> None:
    while True:
        frame = await receive(reader)
        if frame["type"] == "err":
            raise ConnectionError(frame["message"])
        if frame.get("address") == "my-reply":
            print(f"Liked. The count is {frame['body']['count']}", flush=True)
        elif frame.get("address") == "plaudit.changes":
            for change in frame["body"]["changes"]:
                print("Change: {op} {type}/{id} by {user}".format(**change), flush=True)


async def main(host: str, port: str) -> None:
    reader, writer = await asyncio.open_connection(host, int(port))
    key = {"authorization": "Bearer " + os.environ["PLAUDIT_KEY"]}
    send(writer, type="register", address="plaudit.changes", headers=key)

    like = {"type": "article", "id": "42", "user": "python-user"}
    send(writer, type="send", address="plaudit.likes", headers={"action": "like"}, body=like, replyAddress="my-reply")
    await asyncio.gather(listen(reader), keep_alive(writer))


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:]))
    except (OSError, EOFError) as failure:
        sys.exit(f"The bridge refused or is closed: {failure}")
