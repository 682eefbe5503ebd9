"""An `out` on an FTP server, with TLS for ftps://."""

import ftplib
import socket
import ssl
from contextlib import suppress
from io import BytesIO
from typing import Any

from sitemapcrawl.publish.fileserver import TIMEOUT, FileServer


class _FtpTls(ftplib.FTP_TLS):
    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """vsftpd and ProFTPD want a data connection to resume the TLS session of the control connection."""
        connection, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        return self.context.wrap_socket(connection, server_hostname=self.host, session=self.sock.session), size


def _on_the_wire(text: str) -> str:
    """The connection speaks Latin-1, in which any name in a listing can be read. Ours are sent as UTF-8."""
    return text.encode().decode("latin-1")


class FtpServer(FileServer):
    def _connect(self) -> Any:
        how: dict[str, Any] = {"timeout": TIMEOUT, "encoding": "latin-1"}
        is_secure = self._scheme == "ftps"
        ftp = _FtpTls(context=ssl.create_default_context(), **how) if is_secure else ftplib.FTP(**how)
        try:
            ftp.connect(self._host, self._port or 21)
            ftp.login(_on_the_wire(self._user), _on_the_wire(self._password))
            if isinstance(ftp, _FtpTls):
                ftp.prot_p()
        except Exception as error:
            ftp.close()
            if not isinstance(error, ftplib.error_perm):
                raise
            wants_tls = not is_secure and any(word in str(error).lower() for word in ("tls", "ssl", "encrypt"))
            raise PermissionError(f"the login was refused: {error}{' Use ftps://.' * wants_tls}") from None
        return ftp

    def _exists(self, folder: str) -> bool:
        with suppress(ftplib.error_perm):
            return bool(self._client.cwd(_on_the_wire(folder)))
        return False

    def _list(self, folder: str) -> list[str]:
        self._client.cwd(_on_the_wire(folder))
        try:
            return [name for name, facts in self._client.mlsd() if facts.get("type") not in ("cdir", "pdir")]
        except ftplib.error_perm:  # vsftpd has no MLSD
            return list(self._client.nlst())

    def _make(self, folder: str) -> None:
        self._client.mkd(_on_the_wire(folder))
        self._open_to_all(folder, "755")

    def _download(self, path: str, into: BytesIO) -> None:
        self._client.retrbinary(_on_the_wire(f"RETR {path}"), into.write)

    def _upload(self, path: str, data: bytes) -> None:
        self._client.storbinary(_on_the_wire(f"STOR {path}"), BytesIO(data))
        self._open_to_all(path, "644")

    def _rename(self, path: str, target: str) -> None:
        self._client.rename(_on_the_wire(path), _on_the_wire(target))

    def _delete(self, path: str) -> None:
        self._client.delete(_on_the_wire(path))

    def _open_to_all(self, path: str, mode: str) -> None:
        with suppress(ftplib.error_perm):  # not every server has modes
            self._client.sendcmd(_on_the_wire(f"SITE CHMOD {mode} {path}"))
