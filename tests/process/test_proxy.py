"""The hosting page's own nginx block, in a real nginx."""

import re
import shutil
import ssl
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest

from benchmarks.postgresql import free_port
from benchmarks.server import MANAGE
from tests.browser.relay import self_signed
from tests.conftest import lacks
from tests.process.visitor import Visitor, eventually

AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}
http { access_log access.log; %s %s }
"""
SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(serve, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        lacks("nginx")
    server, port = serve("--demo", SCARBOOK_HTTPS="1"), free_port()
    self_signed(tmp_path)
    server.plain_port = free_port()

    block = re.search("```nginx(.*?)```", (MANAGE.parent / "docs/hosting.md").read_text(), re.S)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("listen 80;", f"listen 127.0.0.1:{server.plain_port};")
    block = block.replace(":8000;", f":{server.port};")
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


@pytest.fixture
def trust(proxied, tmp_path):
    return ssl.create_default_context(cafile=tmp_path / "fullchain.pem")


def test_a_hit_and_its_stream_pass_through_https(proxied, trust):
    storyteller = Visitor(proxied, "Storyteller", verify=trust, headers={"Origin": proxied.url})
    with storyteller.stream("GET", storyteller.stream_path) as stream:
        lines = stream.iter_lines()
        assert "Dov Greymantle" in next(lines)
        storyteller.command("hit", target=storyteller.uuid_of("Dov"), preset="Knife")
        assert "Knife" in next(line for line in lines if "<hx-partial" in line)
    assert all(cookie.secure for cookie in storyteller.cookies.jar)
    storyteller.close()


def test_https_is_demanded_for_this_host_alone(proxied, trust):
    page = httpx.get(f"{proxied.url}/check-in/", verify=trust, trust_env=False)
    assert page.headers["Strict-Transport-Security"] == f"max-age={365 * 24 * 60 * 60}"


def test_plain_http_leads_to_https(proxied):
    address, host = f"http://127.0.0.1:{proxied.plain_port}/check-in/", "scarbook.example"
    reply = httpx.get(address, headers={"Host": host}, trust_env=False)
    assert (reply.status_code, reply.headers["Location"]) == (301, f"https://{host}/check-in/")


def test_no_code_is_logged_while_scarbook_is_down(proxied, trust, tmp_path):
    link = urlsplit(proxied.printed("Player")).path
    proxied.stop()
    with httpx.Client(base_url=proxied.url, verify=trust, trust_env=False) as phone:
        assert phone.get(link).status_code == 502
        assert phone.get("/", headers={"Referer": proxied.url + link}).status_code == 502
    for log in ("error.log", "access.log"):
        assert link not in (tmp_path / log).read_text()
