#!/usr/bin/env python3
"""Follows Plaudit's log and notifies an author the first time that each user likes their work.

    PLAUDIT_URL=http://127.0.0.1:8080 PLAUDIT_KEY=<a read key> python3 notifier.py inbox.db

Any reaction with a weight above zero counts, so a downvote is no news, and changing it to an upvote is. Imports,
merges and restored likes are no news.

A notification is a row in the table `inbox`. It is committed together with the log's cursor, so the worker can be
killed at any moment and neither loses nor repeats one. To send mail, drain that table.
"""

import functools
import http.client
import json
import os
import sqlite3
import sys
import time
import urllib.error
import urllib.parse
import urllib.request

URL = os.environ.get("PLAUDIT_URL", "http://127.0.0.1:8080").rstrip("/")
KEY = os.environ.get("PLAUDIT_KEY")
HEADERS = {"Authorization": f"Bearer {KEY}"} if KEY else {}

SCHEMA = """
CREATE TABLE IF NOT EXISTS position (one INTEGER PRIMARY KEY, cursor TEXT);
CREATE TABLE IF NOT EXISTS seen (type TEXT, id TEXT, user TEXT, PRIMARY KEY (type, id, user));
CREATE TABLE IF NOT EXISTS inbox (owner TEXT, user TEXT, type TEXT, id TEXT, at TEXT);
"""


def follow(db):
    db.executescript(SCHEMA)
    saved = db.execute("SELECT cursor FROM position").fetchone()
    # A first run starts from the present, since nobody wants to hear of last month's likes.
    page = read_log(saved[0] if saved else "now", wait=0)
    take(db, page)
    print("Following", URL, flush=True)
    while True:
        page = read_log(page["next"], wait=30)
        take(db, page)


def take(db, page):
    """Commits a page's notifications and its cursor together, then shows them."""
    with db:
        news = [change for change in page["items"] if first_sight(db, change) and is_news(change)]
        db.executemany("INSERT INTO inbox VALUES (:owner, :user, :type, :id, :at)", news)
        db.execute("REPLACE INTO position VALUES (1, ?)", [page["next"]])
    for change in news:
        print("To {owner}: {user} liked your {type} {id}".format_map(change), flush=True)


def first_sight(db, change):
    """Remembers every approval, so that liking again is no news even if the first like was imported or is older."""
    if change.get("user") is None or not (approves(change, after(change)) or approves(change, change.get("previous", {}))):
        return False
    return db.execute("INSERT OR IGNORE INTO seen VALUES (:type, :id, :user)", change).rowcount == 1


def is_news(change):
    is_new = not approves(change, change.get("previous", {}))
    return is_new and change["source"] == "user" and change.get("owner") not in (None, change["user"])


def after(change):
    """The reactions that the user has after the change."""
    return change.get("chosen", [change["reaction"]]) if change["op"] in ("like", "react") else []


def approves(change, reactions):
    return any(weights(change["type"]).get(reaction, 1) > 0 for reaction in reactions)


@functools.lru_cache(maxsize=1000)
def weights(type_name):
    return fetch(f"/v1/types/{type_name}")["weights"]


def read_log(cursor, wait):
    return fetch("/v1/events?" + urllib.parse.urlencode({"after": cursor, "wait": wait, "limit": 1000}), wait)


def fetch(path, wait=0):
    """Waits out an outage, and stops at a refusal, such as a wrong key or an expired cursor."""
    request = urllib.request.Request(URL + path, headers=HEADERS)
    while True:
        try:
            with urllib.request.urlopen(request, timeout=wait + 10) as answer:
                return json.load(answer)
        except (OSError, http.client.HTTPException) as failure:
            if isinstance(failure, urllib.error.HTTPError) and failure.code < 500 and failure.code != 429:
                sys.exit(f"{URL} answered {failure.code}: {failure.read(500).decode(errors='replace')}")
            print(f"Will try again: {failure}", file=sys.stderr)
            time.sleep(2)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    follow(sqlite3.connect(sys.argv[1]))
