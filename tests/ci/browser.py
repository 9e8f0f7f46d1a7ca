"""Headless Chromium, driven as a person would through its DevTools protocol on a pipe."""

import base64
import fcntl
import json
import os
import subprocess
import tempfile
import time

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
KEY_CODES = {"Backspace": 8, "Enter": 13, "Escape": 27}


class Browser:
    def __enter__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        theirs_in, self.commands = os.pipe()
        self.replies, theirs_out = os.pipe()

        def lay_pipe():  # Chromium reads descriptor 3 and writes 4.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (theirs_in, theirs_out)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["chromium", *FLAGS, *as_root, f"--user-data-dir={self.profile.name}"],
            preexec_fn=lay_pipe, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread, self.events, self.last_id, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        self.call("Runtime.enable")
        self.resize(1200, 700)
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()
        errors = [event for event in self.events if event["method"] == "Runtime.exceptionThrown"]
        assert not errors, errors

    def call(self, method, **params):
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while "id" not in (message := self.receive()):
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.replies, 1 << 20)
            assert more, "the browser has gone"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def evaluate(self, script):
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_until(self, holds):
        """The limit only turns a hang into a failure."""
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline, "the page never got there"
            time.sleep(0.02)

    def load(self, method, **params):
        def loads():
            self.call("Page.enable")  # any call gathers the events that have come
            return sum(event["method"] == "Page.loadEventFired" for event in self.events)

        before = loads()
        self.call(method, **params)
        self.wait_until(lambda: loads() > before)

    def open(self, path):
        self.load("Page.navigate", url=f"file://{os.path.abspath(path)}")

    def reload(self):
        self.load("Page.reload")

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def point(self, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def click(self, x, y):
        self.point(x, y)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key,
                      text=key if len(key) == 1 else "",
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0))
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def screenshot(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
