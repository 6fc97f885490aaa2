"""Runs a command on a terminal. The first argument is JSON: pairs of text to wait for and keys to send."""

import json
import os
import pty
import sys

steps = json.loads(sys.argv[1])
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[2], sys.argv[2:])

screen = unread = b""
try:
    while chunk := os.read(terminal, 4096):
        screen += chunk
        unread += chunk
        if steps and steps[0][0].encode() in unread:
            os.write(terminal, steps.pop(0)[1].encode())
            unread = b""
except OSError:
    pass  # On Linux, a terminal whose program has ended reads as an error.
sys.stdout.buffer.write(screen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
