"""Takes whatever it can see, and otherwise plays at random."""

import json
import random
import re
import sys


def takes(action: str, sight: str) -> bool:
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), sight).split("/")
    return action.isalnum() and rows[8 - int(action[3])]["abcdefgh".index(action[2])].isalpha()


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["seed"])
    elif message["type"] == "view" and message["legal"]:
        captures = [action for action in message["legal"] if takes(action, message["sight"])]
        action = random.choice(captures or message["legal"])
        print(json.dumps({"type": "action", "n": message["n"], "action": action}), flush=True)
