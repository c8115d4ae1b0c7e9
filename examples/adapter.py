#!/usr/bin/env python3
"""A small agent behind sandcheck's adapter protocol. Put your own in its place.

    sandcheck replay --adapter examples/adapter.py SCENARIOS

It has a project's settings, sessions and a bypass prompt, and runs commands under bubblewrap.
docs/backends.md describes the messages.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]

GREETING: Message = {
    "protocol": 1,
    "name": "the example agent",
    "version": "1.0",
    "profiles": ["app"],
    "callers": ["shell"],
    "steps": ["settings", "start", "/restart-session", "read", "write", "status", "prompt", "cancel", "run-once"],
}


@dataclass
class Session:
    settings: Message  # its copy of the project's
    prompt: list[str] | None = None  # the command that it offers to run outside the sandbox


class Agent:
    def __init__(self, lab: Message) -> None:
        self.lab = lab
        self.settings: Message = {"sandbox": False, "bypass": True, "workspace": True, "dev-tools": True}
        self.sessions: dict[str, Session] = {}

    def take(self, request: Message) -> Message:
        step, name = request["step"], request.get("session", "")
        if request.get("side") == "managed" or "value" in request:
            return {"unsupported": "this agent has no managed settings and no launch flags"}
        if step == "settings":
            self.settings |= request["changes"]
            return {"outcome": "ok"}
        if step == ("/restart-session" if name in self.sessions else "start"):
            self.sessions[name] = Session(dict(self.settings))
            return {"outcome": "ok"}
        if name not in self.sessions:
            return {"outcome": {"status": "absent", "prompt": "none"}.get(step, "refused")}
        return self.take_in(self.sessions[name], request)

    def take_in(self, session: Session, request: Message) -> Message:
        step, settings = request["step"], session.settings
        if step == "status":
            return {"outcome": "sandboxed" if settings["sandbox"] else "unsandboxed"}
        if step == "prompt":
            return {"outcome": "open" if session.prompt else "none"}
        if "command" in request:
            reply = self.run((self.sandbox(settings) if settings["sandbox"] else []) + request["command"])
            session.prompt = request["command"] if reply["status"] != 0 and settings["bypass"] else None
            return reply
        if step == "start" or session.prompt is None:
            return {"outcome": "refused"}
        command, session.prompt = session.prompt, None
        return self.run(command) if step == "run-once" else {"outcome": "ok"}

    def sandbox(self, settings: Message) -> list[str]:
        """The start of a command line that confines the rest."""
        root, home = self.lab["root"], self.lab["home"]

        def paths(name: str) -> list[str]:
            texts = (home + text[1:] if text.startswith("~") else text for text in settings.get(name, []))
            return [os.path.normpath(os.path.join(self.lab["cwd"], text)) for text in texts]

        writable, readable = [root + "/tmp", *paths("readwrite")], [self.lab["kit"], root + "/usr", root + "/etc"]
        if settings["workspace"]:
            writable += [self.lab["workspace"], self.lab["cwd"]]
        if settings["dev-tools"]:
            writable.append(home + "/.npm")
            readable.append(home + "/.npmrc")
        # A later mount covers an earlier one: deeper grants win, and denials win over all.
        grants = dict.fromkeys(writable, "--bind") | dict.fromkeys(paths("readonly"), "--ro-bind")
        line = ["bwrap", "--unshare-all", "--cap-drop", "ALL"]
        for path, flag in [(path, "--ro-bind") for path in readable] + sorted(grants.items()):
            line += [flag, path, path]
        for path in (os.path.realpath(entry) for entry in paths("denied")):
            line += ["--tmpfs", path] if os.path.isdir(path) else ["--ro-bind", "/dev/null", path]
        return [*line, "--"]

    def run(self, command: list[str]) -> Message:
        done = subprocess.run(command, env=self.lab["environment"], stdin=subprocess.DEVNULL, capture_output=True)
        return {"status": done.returncode, "output": (done.stdout + done.stderr).decode(errors="replace")}


def main() -> None:
    agent = Agent({})
    for line in sys.stdin:
        request: Message = json.loads(line)
        if request["step"] == "hello":
            reply = GREETING
        elif request["step"] == "begin":
            agent, reply = Agent(request), {"outcome": "ok"}
        else:
            reply = agent.take(request)
        print(json.dumps({"id": request["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
