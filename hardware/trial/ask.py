"""Sends commands to the table on this machine once it answers, then prints the turn and P1's Life."""

import json
import os
import sys
import time
from urllib.request import Request, urlopen

TABLE = "http://127.0.0.1:8080"


def wait_for_the_page() -> None:
    for _ in range(240):
        try:
            urlopen(TABLE, timeout=30).close()
            return
        except OSError:
            time.sleep(0.5)
    sys.exit("The table never answered")


def main(commands: list[str]) -> None:
    wait_for_the_page()
    headers = {
        "Authorization": f"Bearer {os.environ.get('CODE', 'TRIAL')}",
        "Content-Type": "application/json",
    }
    for command in commands:
        body = json.dumps({"command": command}).encode()
        urlopen(Request(f"{TABLE}/api/commands", body, headers), timeout=30).close()
    with urlopen(f"{TABLE}/api/state", timeout=30) as reply:
        state = json.load(reply)["state"]
    print(f"turn {state['turn']}, Life {state['p1']['life']}")


if __name__ == "__main__":
    main(sys.argv[1:])
