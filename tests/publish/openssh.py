"""Debian's own SFTP server, behind a relay that can drop the connection."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.publish.remotes import Disk, in_background
from tests.website import free_port

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")


class OpenSsh(Disk):
    """`drop_at` is the number of the reply that is lost with its connection. `stays_down` refuses later ones."""

    drop_at, stays_down, replies = None, False, 0

    def __init__(self, folder, monkeypatch):
        keys = folder.parent / ".ssh"
        keys.mkdir()
        for name in ("host", "id_ed25519"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / name], check=True)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        self.port, self.listener = free_port(), socket.create_server(("127.0.0.1", 0))
        (keys / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {keys}/host\nAuthorizedKeysFile {keys}/id_ed25519.pub\n"
            "StrictModes no\nPidFile none\nLogLevel QUIET\nMaxStartups 100\nSubsystem sftp internal-sftp\n"
        )
        self.server = subprocess.Popen([SSHD, "-D", "-f", keys / "sshd_config"])
        relay_port = self.listener.getsockname()[1]
        (keys / "known_hosts").write_text(f"[127.0.0.1]:{relay_port} {(keys / 'host.pub').read_text()}")
        self.root, self.folder = folder, folder / "maps"
        self.out = f"sftp://{getpass.getuser()}@127.0.0.1:{relay_port}{self.folder}"
        for _ in range(200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                break
            time.sleep(0.02)
        in_background(self.relay)

    def relay(self):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                if self.stays_down and self.drop_at is not None and self.replies > self.drop_at:
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self.port))
                in_background(self.pump, client, server, False)
                in_background(self.pump, server, client, True)

    def pump(self, source, target, are_replies):
        with suppress(OSError), source:
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                self.replies += are_replies
                if are_replies and self.replies - 1 == self.drop_at:
                    break
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.server.terminate()
        self.server.wait()
