"""A built site under a sub-path of Debian's nginx, on loopback, with no headers of its own."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from scripts.harness import free_port

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
  include /etc/nginx/mime.types;
  default_type application/octet-stream;
  log_format sizes '$body_bytes_sent $uri';
  access_log access.log sizes;
  gzip on; gzip_static on; gzip_comp_level 6;
  gzip_types application/wasm application/javascript application/json text/css;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; location /some/course/ {{ alias "{folder}/"; }} }}
}}
"""


class SiteServer:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}/some/course"

    def start(self) -> None:
        config = Path(self.scratch.name, "nginx.conf")
        config.write_text(CONFIG.format(port=self.port, folder=self.folder), encoding="utf-8")
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        self.process = subprocess.Popen(
            [nginx, "-p", self.scratch.name, "-c", config, "-e", "error.log"]
        )
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.02)
        raise RuntimeError(f"nginx did not start:\n{self.log()}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def log(self) -> str:
        return Path(self.scratch.name, "error.log").read_text(encoding="utf-8")

    def sent(self) -> list[tuple[int, str]]:
        """The bytes and the path of each response so far."""
        lines = Path(self.scratch.name, "access.log").read_text(encoding="utf-8").splitlines()
        return [(int(size), path) for size, path in (line.split(maxsplit=1) for line in lines)]

    def __enter__(self) -> Self:
        self.scratch = tempfile.TemporaryDirectory()
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self.scratch.cleanup()
