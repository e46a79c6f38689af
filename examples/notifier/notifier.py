#!/usr/bin/env python3
"""A webhook receiver that tells authors: "ann and 12 others liked your post 1".

    WEBHOOK_SECRET=whsec_... python3 notifier.py inbox.db 9000

Give Plaudit the same secret, and `webhooks: {notify: {url: "http://127.0.0.1:9000/"}}`. An author hears of each user
once, however often they toggle, and not of downvotes or of their own likes. DISLIKES lists the reactions that are no
approval, and is `down` by default.

A notification is a row in the table `inbox`, committed before Plaudit gets its answer. So the receiver can be killed
at any moment, and neither loses nor repeats one. To send mail, drain that table.
"""

import base64
import contextlib
import hmac
import http.server
import json
import os
import sqlite3
import sys
import time

DISLIKES = set(os.environ.get("DISLIKES", "down").split(","))
MAX_BODY_BYTES = 4 << 20
MAX_AGE_SECONDS = 300

SCHEMA = """
CREATE TABLE IF NOT EXISTS handled (event_id TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS likers (type TEXT, id TEXT, user TEXT, approves INTEGER, PRIMARY KEY (type, id, user));
CREATE TABLE IF NOT EXISTS inbox (owner TEXT, message TEXT);
"""


def is_signed(key, headers, body):
    """The check of Standard Webhooks, which has a library for it in most languages."""
    timestamp = headers.get("webhook-timestamp", "")
    if not timestamp.isdecimal() or len(timestamp) > 12 or abs(time.time() - int(timestamp)) > MAX_AGE_SECONDS:
        return False
    signed = f"{headers.get('webhook-id')}.{timestamp}.".encode() + body
    wanted = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    return any(hmac.compare_digest(wanted, given.encode()) for given in headers.get("webhook-signature", "").split())


def take(db, changes):
    """Commits one notification for each resource that has a new liker, and returns them."""
    with db:
        latest = {}
        for change in changes:
            is_repeat = db.execute("INSERT OR IGNORE INTO handled VALUES (:eventId)", change).rowcount == 0
            if not is_repeat and note_liker(db, change):
                latest[change["type"], change["id"]] = change
        news = [(change["owner"], message(db, change)) for change in latest.values()]
        db.executemany("INSERT INTO inbox VALUES (?, ?)", news)
    return news


def note_liker(db, change):
    """Records whether the user approves now. Returns whether they do so for the first time."""
    if change["user"] in (None, change["owner"]) or change["owner"] is None:
        return False
    approved = bool(change.get("previous", {}).keys() - DISLIKES)
    approves = change["op"] != "unlike" and bool(set(change.get("chosen", [change["reaction"]])) - DISLIKES)
    if not approves and not approved:
        return False
    known = db.execute("SELECT 1 FROM likers WHERE type = :type AND id = :id AND user = :user", change).fetchone()
    db.execute("REPLACE INTO likers VALUES (:type, :id, :user, :approves)", {**change, "approves": approves})
    return not known and not approved


def message(db, change):
    count = "SELECT COUNT(*) FROM likers WHERE type = :type AND id = :id AND user != :user AND approves"
    (others,) = db.execute(count, change).fetchone()
    company = {0: "", 1: " and 1 other"}.get(others, f" and {others} others")
    return f"{change['user']}{company} liked your {change['type']} {change['id']}"


class Receiver(http.server.BaseHTTPRequestHandler):
    timeout = 15

    def do_POST(self):
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or len(length) > 9 or int(length) > MAX_BODY_BYTES:
            return self.send_error(413)
        body = self.rfile.read(int(length))
        if not is_signed(self.server.key, self.headers, body):
            return self.send_error(401)
        for owner, text in take(self.server.db, json.loads(body)["data"]["changes"]):
            print(f"To {owner}: {text}", flush=True)
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    if len(sys.argv) != 3 or "WEBHOOK_SECRET" not in os.environ:
        sys.exit(__doc__)
    server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[2])), Receiver)
    server.key = base64.b64decode(os.environ["WEBHOOK_SECRET"].removeprefix("whsec_"))
    server.db = sqlite3.connect(sys.argv[1])
    server.db.executescript(SCHEMA)
    print("Listening on port", server.server_port, flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
