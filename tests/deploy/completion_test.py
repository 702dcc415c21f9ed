"""Tab, pressed in each real shell."""

import os
import pty
import select
import subprocess

from product import BUILD, PATIENCE, ProductTest
from tools import tool

# What is typed before Tab, and the words that the line then has.
CASES = (("sc", "scene"),
         ("knowledge imp", "knowledge import"),
         ("scene kitchen --picture-s", "scene kitchen --picture-size"),
         ("scene kitchen --token-f", "scene kitchen --token-file"),
         ("scene kitchen --formats json,g", "scene kitchen --formats json,glb"),
         ("serve --log-format=t", "serve --log-format=text"),
         ("batch roo", "batch rooms.csv"),
         ("scene kitchen --room=roo", "scene kitchen --room=rooms.csv"),
         ("scene kitchen --out ca", "scene kitchen --out catalog"),
         ("scene roo", "scene roo"))


class Completion(ProductTest):
    def check_shell(self, command, set_up):
        self.write("rooms.csv", "")
        self.write("cat.txt", "")
        (self.scratch / "catalog").mkdir()
        terminal, shells_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        shell = self.enterContext(subprocess.Popen(
            ["setsid", "--ctty", tool(command[0]), *command[1:]], cwd=self.scratch,
            stdin=shells_end, stdout=shells_end, stderr=shells_end,
            env={"PATH": f"{BUILD}/bin:/usr/bin:/bin", "HOME": str(self.scratch), "TERM": "vt100"}))
        self.addCleanup(shell.kill)
        os.close(shells_end)

        def enter(line):
            """What the line printed between brackets, once the next prompt is there."""
            os.write(terminal, line.encode() + b"\n")
            shown = b""
            while b"ready>" not in shown.partition(b"]]")[2]:
                self.assertTrue(select.select([terminal], [], [], PATIENCE)[0], shown)
                shown += os.read(terminal, 4096)
            return shown.partition(b"]]")[0].rpartition(b"[[")[2].decode()

        self.write("show", '#!/bin/sh\nshift\necho "[[$*]]"\n').chmod(0o755)
        self.write("set-up", set_up)
        enter("source ./set-up; ./show nothing")
        for typed, expected in CASES:
            # Ctrl-A goes to the line's start.
            self.assertEqual(enter(f"diorama {typed}\t\x01./show ").rstrip("/"), expected)

    def test_bash_completes_commands_flags_values_and_paths(self):
        self.check_shell(["bash", "--norc"], "PS1='ready>'; source <(diorama completion bash)")

    def test_zsh_completes_commands_flags_values_and_paths(self):
        self.check_shell(["zsh", "--no-rcs"], "PS1='ready>'; bindkey -e; autoload compinit\n"
                                              "compinit -D -u; source <(diorama completion zsh)")

    def test_fish_completes_commands_flags_values_and_paths(self):
        self.check_shell(["fish", "--no-config"], "function fish_prompt; echo 'ready>'; end\n"
                                                  "diorama completion fish | source")
