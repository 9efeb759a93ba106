"""`scarbook serve` as a real process."""

import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from django.templatetags.static import static

from benchmarks.server import environment
from larp.server import listening
from tests.process.visitor import Visitor
from tests.programs import scarbook


def test_it_prints_the_addresses_and_links_then_answers(serve, tmp_path):
    server = serve()
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        assert client.get("/healthz").text == "ok"
        assert "<svg" in client.get(static("icon.svg")).text
        assert "Create the account" in client.get(server.printed("Set up")).text
        assert "DEBUG" not in client.get("/nowhere").text
    assert "█" in server.output
    assert not server.printed("Storyteller")
    assert (tmp_path / "data" / "secret-key").read_text()


def test_the_demo_is_added_once_with_new_links_and_sign_ins_survive(serve):
    first = serve("--demo")
    with closing(Visitor(first, "Storyteller")) as storyteller:
        assert "Ambush at the quarry" in storyteller.page.text
        old_link = first.printed("Player")
        first.stop()
        second = serve("--demo", port=first.port)
        assert storyteller.get(old_link).status_code == 404
        assert storyteller.get("/").text.count("Sept of the Iron Lake") == 1
    assert second.printed("Set up"), "a demo account is never the operator"
    with closing(Visitor(second, "Player")) as player:
        assert "Torn ear" in player.page.text


def test_ctrl_c_ends_it_with_a_stream_open(serve):
    server = serve("--demo")
    with (
        closing(Visitor(server, "Player")) as player,
        player.stream("GET", player.stream_path) as stream,
    ):
        lines = stream.iter_lines()
        assert "<hx-partial" in next(lines)
        server.process.send_signal(signal.SIGINT)
        # A stream that was cut off, not ended, would raise here.
        list(lines)
    assert server.process.wait(10) == 0
    assert server.output.endswith("Ctrl-C stops Scarbook.\n")


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        second = scarbook(environment(tmp_path), "serve", "--host", "127.0.0.1", "--port", port)
    assert second.returncode == 1
    assert f"Port {port} is already in use" in second.stderr
    assert "Traceback" not in second.stderr


def test_a_reply_is_never_held_back_whichever_loop_accepts_the_connection():
    with (
        listening.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_it_tells_another_device_from_this_machine_by_the_socket(serve):
    server = serve()
    for source, status in (("127.0.0.1", 302), ("127.0.0.2", 403)):
        way = httpx.HTTPTransport(local_address=source)
        with httpx.Client(base_url=server.url, transport=way, trust_env=False) as device:
            device.get("/check-in/")
            token = {"X-CSRFToken": device.cookies["csrftoken"]}
            assert device.post("/check-in/address/", headers=token).status_code == status


def test_commands_sent_at_once_each_apply_exactly_once(serve):
    with closing(Visitor(serve("--demo"), "Storyteller")) as storyteller:
        target = storyteller.uuid_of("Fomor 2")

        def hit(number):
            return storyteller.command("hit", target=target, preset="Fist", key=f"k{number % 6}")

        with ThreadPoolExecutor(8) as pool:
            hits = list(pool.map(hit, range(24)))
            rounds = list(pool.map(lambda _: storyteller.command("next_round", round=3), range(8)))
        assert {reply.status_code for reply in hits} == {200}
        assert sorted(reply.status_code for reply in rounds) == [200] + [422] * 7
        row = re.search(rf'id="row-{target}".*?</li>', storyteller.visit())[0]
        assert row.count('class="bashing"') == 6


def test_half_a_request_is_never_applied(serve):
    server = serve("--demo")
    with closing(Visitor(server, "Storyteller")) as storyteller:
        before = storyteller.visit().count("bashing")
        body = f"action=hit&target={storyteller.uuid_of('Fomor 2')}&bashing=1"
        headers = {
            **storyteller.csrf,
            "Host": "127.0.0.1",
            "Cookie": "; ".join(f"{name}={value}" for name, value in storyteller.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body) + 1,
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
            connection.sendall(f"POST {storyteller.commands} HTTP/1.1\r\n{head}\r\n{body}".encode())
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(100) == b""
        assert storyteller.visit().count("bashing") == before


def test_database_url_switches_to_postgresql(empty_postgresql, serve, tmp_path):
    server = serve("--demo", DATABASE_URL=empty_postgresql)
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
        player.stream("GET", player.stream_path) as stream,
    ):
        lines = stream.iter_lines()
        next(lines)
        storyteller.command("hit", target=storyteller.uuid_of("Ash"), preset="Sword")
        assert "Sword: 2 lethal" in next(line for line in lines if "<hx-partial" in line)
    assert not (tmp_path / "data" / "scarbook.sqlite3").exists()


def test_too_many_streams_and_too_large_a_request_are_refused(serve):
    with closing(Visitor(serve("--demo"), "Player")) as player, ExitStack() as open_streams:
        streams = [
            open_streams.enter_context(player.stream("GET", player.stream_path)) for _ in range(61)
        ]
        assert [stream.status_code for stream in streams] == [200] * 60 + [429]
        with socket.create_connection(
            ("127.0.0.1", player.base_url.port), timeout=10
        ) as connection:
            head = f"POST {player.commands} HTTP/1.1\r\nHost: x\r\nContent-Length: 3000000\r\n\r\n"
            connection.sendall(head.encode())
            assert b" 413 " in connection.recv(100)


def test_replacing_a_card_ends_its_open_stream(serve):
    server = serve("--demo")
    with (
        closing(Visitor(server, "Storyteller")) as storyteller,
        closing(Visitor(server, "Player")) as player,
        player.stream("GET", player.stream_path) as stream,
    ):
        lines = stream.iter_lines()
        next(lines)
        replace = f"/chronicles/1/characters/{storyteller.uuid_of('Ash')}/card/replace/"
        storyteller.post(replace, headers=storyteller.csrf)
        assert "event: barred" in list(lines)
        assert player.get(player.stream_path).status_code == 403


def test_the_deployment_checks_pass_behind_an_https_proxy(tmp_path):
    env = environment(tmp_path, SCARBOOK_HTTPS="true", SCARBOOK_ALLOWED_HOSTS="sept.example")
    result = scarbook(env, "check", "--deploy", "--fail-level", "WARNING")
    assert (result.returncode, result.stderr) == (0, "")
