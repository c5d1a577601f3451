"""A running `wundt` command, and the two kinds of talk with one."""

import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from .errors import Error, InputError, WorldError
from .installation import command
from .protocol import Message, line_of

ERRORS = {2: InputError, 3: WorldError}


class Process:
    def __init__(self, arguments: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, Ctrl-C reaches only Python, which decides what ends.
        self.child = subprocess.Popen(
            [*command(), *arguments], stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", start_new_session=True
        )
        self.input, self.output = cast(IO[str], self.child.stdin), cast(IO[str], self.child.stdout)
        self.fault: list[str] = []
        self.relay = threading.Thread(target=self.relay_messages, daemon=True)
        self.relay.start()

    def relay_messages(self) -> None:
        """Through `sys.stderr`, which a notebook shows. An error is kept for the exception."""
        with cast(IO[str], self.child.stderr) as messages:
            for line in messages:
                if self.fault or line.startswith("error: "):
                    self.fault.append(line)
                else:
                    sys.stderr.write(line)

    def send(self, line: str) -> None:
        # If it has ended, its status says more.
        with suppress(BrokenPipeError):
            self.input.write(line)
            self.input.flush()

    def finish(self) -> str:
        """Waits for its end, and gives the rest of its output."""
        with self.output:
            rest = self.output.read()
        with suppress(BrokenPipeError):
            self.input.close()
        self.child.wait()
        self.relay.join()
        return rest

    def stop(self) -> str:
        """As Ctrl-C does: `discover` saves what it has learned."""
        self.child.terminate()
        return self.finish()

    def failure(self) -> Error:
        status = self.child.returncode
        text = "".join(self.fault).removeprefix("error: ").strip()
        return ERRORS.get(status, Error)(text or f"the wundt command ended with status {status}")


def result_of(arguments: Sequence[str], answer: Callable[[Message], Message] | None = None) -> str:
    """What a command prints. With `answer`, this process is its world."""
    process = Process(arguments)
    result = ""
    try:
        for line in process.output:
            if answer and "op" in (request := json.loads(line)):
                process.send(line_of(answer(request)))
            else:
                result += line
    except BaseException:
        for line in process.stop().splitlines():
            if line.startswith("{") and (folder := json.loads(line).get("folder")):
                print(f"The run so far is saved in {folder}.", file=sys.stderr)
        raise
    process.finish()
    if process.child.returncode != 0:
        raise process.failure()
    return result


class Server:
    """`wundt serve`, which starts at the first question and ends with this object."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.process: Process | None = None
        self.owner = os.getpid()
        self.lock = threading.Lock()

    def __reduce__(self) -> tuple[type["Server"], tuple[Path]]:
        """A copy has a process of its own."""
        return Server, (self.folder,)

    def ask(self, request: Message) -> Message:
        line = line_of({key: value for key, value in request.items() if value is not None})
        with self.lock:
            process = self.started()
            try:
                process.send(line)
                text = process.output.readline()
            except BaseException:
                # Its late reply would be taken for the next question's.
                self.close()
                raise
            if not text:
                self.close()
                raise process.failure()
        reply: Message = json.loads(text)
        if "error" in reply and "plan" not in reply:
            raise InputError(reply["error"])
        return reply

    def started(self) -> Process:
        # A forked Python inherits the pipes, but must not share them.
        if self.process is None or self.owner != os.getpid():
            self.owner = os.getpid()
            self.process = Process(["serve", str(self.folder)])
            self.end = weakref.finalize(self, stop_own, self.process, self.owner)
        return self.process

    def close(self) -> None:
        if self.process:
            self.process = None
            self.end()


def stop_own(process: Process, owner: int) -> None:
    if owner == os.getpid():
        process.stop()
