"""The editor through a real OpenSSH server on loopback, with the connection cut mid-edit.

`python -m benchmarks.ssh` needs `sshd` and `ssh`. Its keys and its server last for the run only.
"""

import contextlib
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks import peers
from benchmarks.editor import SAMPLES, WALK
from benchmarks.ptyprobe import Config, Terminal, probe


@contextlib.contextmanager
def server(folder):
    """Gives the words of an `ssh` command that reaches it."""
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "AuthenticationMethods": "publickey",
        "StrictModes": "no",  # it objects to any temporary folder
        "PidFile": "none",
    }
    options = [f"-o{key}={value}" for key, value in settings.items()]
    sshd = shutil.which("sshd") or "/usr/sbin/sshd"
    with subprocess.Popen([sshd, "-Dq", "-f", "/dev/null", *options]) as process:
        try:
            time.sleep(1)
            client = ["ssh", "-tF", "none", "-i", str(folder / "user"), "-p", str(port)]
            yield [*client, f"-oUserKnownHostsFile={folder / 'known'}", "127.0.0.1"]
        finally:
            process.terminate()


def main():
    with tempfile.TemporaryDirectory() as name, server(folder := Path(name)) as ssh:
        stage = str(shutil.copytree(SAMPLES / "prison", folder / "prison"))
        editor = ["env", f"XDG_STATE_HOME={folder}", str(peers.BIN / "tui-editor")]
        keys = probe(Config([*ssh, *editor, stage], "help", keys=WALK))["keys"]
        print(f"cursor move: {keys['last_byte_ms']} ms, {keys['bytes']} bytes")
        playing = {"setup": "P", "keys": WALK[4:5] + WALK[8:9], "ack": rb"\x1b\[39;[1-3]?[0-9]H"}
        slow = Config([*ssh, *editor, stage], "help", kbit=256, link_buffer=2_000_000, **playing)
        print(f"a key during animation at 256 kbit/s: {probe(slow)['keys']['last_byte_ms']} ms")

        with contextlib.closing(Terminal(Config([*ssh, *editor, stage], "help"))) as terminal:
            terminal.wait_for("help")
            terminal.send("P:place candle 7 9\r")
            terminal.wait_for("Placed")
        cut = time.perf_counter()  # closing killed the client
        while subprocess.run(["pgrep", "-f", stage], capture_output=True).stdout:
            assert time.perf_counter() < cut + 10, "the editor outlived its connection"
        print(f"the editor ended {time.perf_counter() - cut:.2f} s after the cut; recovered:")
        subprocess.run([*editor, "recover", stage], check=True)


if __name__ == "__main__":
    main()
