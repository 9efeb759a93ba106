"""The hosting page's own nginx block, in a real nginx."""

import re
import shutil
import ssl
import subprocess

import pytest

from benchmarks.postgresql import free_port
from benchmarks.server import MANAGE
from tests.browser.relay import self_signed
from tests.conftest import lacks
from tests.process.visitor import Visitor, eventually

AROUND = """
daemon off; master_process off; pid nginx.pid; events {}
http { %s %s }
"""
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(serve, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        lacks("nginx")
    server, port = serve("--demo", SCARBOOK_HTTPS="1"), free_port()
    self_signed(tmp_path)

    block = re.search("```nginx(.*?)```", (MANAGE.parent / "docs/hosting.md").read_text(), re.S)[1]
    block = block.replace("443", f"127.0.0.1:{port}").replace("8000;", f"{server.port};")
    scratch = " ".join(f"{each}_temp_path {each};" for each in SCRATCH)
    config = AROUND % (scratch, block.replace("/etc/ssl/scarbook", str(tmp_path)))
    (tmp_path / "nginx.conf").write_text(config)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as running:
        try:
            eventually((tmp_path / "nginx.pid").exists)
            server.url = f"https://127.0.0.1:{port}"
            yield server
        finally:
            running.terminate()


def test_a_hit_and_its_stream_pass_through_https(proxied, tmp_path):
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    storyteller = Visitor(proxied, "Storyteller", verify=trust, headers={"Origin": proxied.url})
    with storyteller.stream("GET", storyteller.stream_path) as stream:
        lines = stream.iter_lines()
        assert "Dov Greymantle" in next(lines)
        storyteller.command("hit", target=storyteller.uuid_of("Dov"), preset="Knife")
        assert "Knife" in next(line for line in lines if "<hx-partial" in line)
    assert all(cookie.secure for cookie in storyteller.cookies.jar)
    storyteller.close()
