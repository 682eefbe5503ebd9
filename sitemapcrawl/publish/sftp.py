"""An `out` on an SFTP server whose host key is known."""

import socket
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from sitemapcrawl.publish.fileserver import TIMEOUT, FileServer


class _Client(paramiko.SFTPClient):  # type: ignore[misc]
    def _request(self, *arguments: Any) -> Any:
        """One name in a listing that is not UTF-8 would fail all of it."""
        kind, message = super()._request(*arguments)
        message.get_text = lambda: message.get_string().decode(errors="replace")
        return kind, message

    def close(self) -> None:
        self.get_channel().get_transport().close()


def _trust_known_hosts(keys: paramiko.HostKeys) -> None:
    """paramiko's own reader fails on a line with a marker, such as `@cert-authority`."""
    path = Path("~/.ssh/known_hosts").expanduser()
    lines = [line.split() for line in path.read_text(errors="replace").splitlines()] if path.exists() else []
    revoked = {words[3] for words in lines if len(words) > 3 and words[0] == "@revoked"}
    for words in lines:
        if len(words) > 2 and words[0][0] not in "@#" and words[2] not in revoked:
            with suppress(InvalidHostKey, paramiko.SSHException):
                for host in entry.hostnames if (entry := HostKeyEntry.from_line(" ".join(words))) else ():
                    keys.add(host, entry.key.get_name(), entry.key)


class SftpServer(FileServer):
    def _connect(self) -> Any:
        ssh = paramiko.SSHClient()
        _trust_known_hosts(ssh.get_host_keys())  # paramiko refuses any other key
        keys = dict.fromkeys(("allow_agent", "look_for_keys"), not self._password)
        timeouts = dict.fromkeys(("timeout", "banner_timeout", "auth_timeout", "channel_timeout"), TIMEOUT)
        try:
            ssh.connect(self._host, self._port or 22, self._user or None, self._password or None, **keys, **timeouts)
            ssh.get_transport().sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client = _Client.from_transport(ssh.get_transport())
        except Exception as error:
            was_cut_off = not (ssh.get_transport() and ssh.get_transport().is_active())
            ssh.close()
            if isinstance(error, paramiko.AuthenticationException) and not was_cut_off:
                raise PermissionError(f"the login was refused: {error}") from None
            if "known_hosts" in str(error):
                raise OSError("its host key is not in ~/.ssh/known_hosts. Add it, as with ssh-keyscan") from None
            raise
        client.get_channel().settimeout(TIMEOUT)
        self._ssh = ssh  # which would close the connection if it were collected
        return client

    def _exists(self, folder: str) -> bool:
        with suppress(FileNotFoundError):
            return bool(self._client.stat(folder))
        return False

    def _list(self, folder: str) -> list[str]:
        names = list(self._client.listdir(folder))
        self._client.stat(folder)  # paramiko takes a lost connection for the end of the listing
        return names

    def _make(self, folder: str) -> None:
        self._client.mkdir(folder, 0o755)
        self._open_to_all(folder, 0o755)

    def _download(self, path: str, into: BytesIO) -> None:
        if self._client.getfo(path, into) != self._client.stat(path).st_size:
            raise OSError("the download broke off")

    def _upload(self, path: str, data: bytes) -> None:
        self._client.putfo(BytesIO(data), path, confirm=True)
        self._open_to_all(path, 0o644)

    def _rename(self, path: str, target: str) -> None:
        self._client.posix_rename(path, target)

    def _delete(self, path: str) -> None:
        self._client.remove(path)

    def _open_to_all(self, path: str, mode: int) -> None:
        with suppress(OSError):  # not every server has modes
            self._client.chmod(path, self._client.stat(path).st_mode & 0o7777 | mode)
