"""The check-in page, as the storyteller sees it on the laptop itself."""

import re
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
from django.core.cache import caches
from django.test import Client

from larp.server import addresses
from larp.templatetags.scarbook import qr
from tests.sept import text

WIFI, HOTSPOT, WSL = "192.168.1.20", "192.168.137.1", "172.20.0.1"


@pytest.fixture
def adapters(monkeypatch):
    """Each is a description, a name and an address, as Windows gives them."""
    listed = [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", WSL),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", WIFI),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10", HOTSPOT),
        ("Bluetooth Device (Personal Area Network)", "Bluetooth", "169.254.3.4"),
    ]

    def get_adapters():
        return [ifaddr.Adapter("", kind, [ifaddr.IP(ip, 24, name)]) for kind, name, ip in listed]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    monkeypatch.delenv("SCARBOOK_HOST", raising=False)
    addresses.forget_who_reached()
    yield listed
    caches["machine"].clear()


@pytest.fixture
def laptop(db, adapters):
    return Client(headers={"host": "localhost:8000"}, SERVER_NAME="127.0.0.1")


def phone_at(host):
    return Client(SERVER_NAME=host, REMOTE_ADDR="192.168.1.77")


def shown(laptop):
    return re.search(r'class="address">http://(.+):8000<', text(laptop.get("/check-in/")))[1]


@pytest.mark.parametrize(
    "description",
    [
        "Hyper-V Virtual Ethernet Adapter #2",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "Tailscale Tunnel",
        "OpenVPN Data Channel Offload",
        "ZeroTier Virtual Port",
        "docker0",
        "utun3",
        "wg0",
    ],
)
def test_an_adapter_that_does_not_lead_to_the_room_comes_last(laptop, adapters, description):
    adapters.insert(0, (description, "Ethernet 2", "10.8.0.2"))
    assert [each.host for each in addresses.on_networks()] == [WIFI, HOTSPOT, "10.8.0.2", WSL]


def test_an_adapter_that_is_down_is_not_offered_though_it_was_chosen(laptop, monkeypatch):
    laptop.post("/check-in/address/", {"host": WIFI})
    # psutil leaves out an adapter whose description it cannot match, here the hotspot.
    states = {"Wi-Fi": SimpleNamespace(isup=False), "vEthernet (WSL)": SimpleNamespace(isup=True)}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert [each.host for each in addresses.on_networks()] == [HOTSPOT, WSL]
    assert shown(laptop) == HOTSPOT


@pytest.mark.skipif(not psutil.LINUX, reason="needs Linux, where psutil reads /proc")
def test_addresses_are_offered_where_the_adapters_states_cannot_be_read(tmp_path, monkeypatch):
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(WIFI, 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(psutil, "PROCFS_PATH", str(tmp_path))
    monkeypatch.delenv("SCARBOOK_HOST", raising=False)
    assert [each.host for each in addresses.on_networks()] == [WIFI]


def test_the_one_address_that_it_was_started_on_is_shown(laptop, monkeypatch):
    monkeypatch.setenv("SCARBOOK_HOST", "192.0.2.7")
    assert shown(laptop) == "192.0.2.7"
    assert "<svg" in text(laptop.get("/check-in/"))


def test_it_says_whether_another_device_has_reached_the_address_since_it_started(laptop):
    Client(SERVER_NAME=WIFI, REMOTE_ADDR=WIFI).get("/healthz")
    phone_at(HOTSPOT).get("/check-in/")
    page = text(laptop.get("/check-in/"))
    assert "No other device has reached" in page
    assert "Connection* 10, already reached" in page
    phone_at(WIFI).get("/")
    assert "Another device has reached" in text(laptop.get("/check-in/"))
    addresses.forget_who_reached()
    assert "No other device has reached" in text(laptop.get("/check-in/"))


def test_a_chosen_address_goes_on_the_cards_and_holds_while_the_laptop_has_it(
    sept, laptop, adapters
):
    laptop.post("/check-in/address/", {"host": HOTSPOT})
    addresses.forget_who_reached()
    assert shown(laptop) == HOTSPOT
    cards = sept.storyteller.get(sept.url("cards"), {"all": 1}, headers={"host": "localhost:8000"})
    link = f"http://{HOTSPOT}:8000{sept.find('Ash').card.get_absolute_url()}"
    assert qr(link) in cards.content.decode()
    del adapters[2]
    assert shown(laptop) == WIFI


def test_only_its_own_addresses_are_chosen_and_only_at_the_laptop(laptop):
    assert phone_at(WIFI).post("/check-in/address/", {"host": WSL}).status_code == 403
    refused = laptop.post("/check-in/address/", {"host": "evil.example"}, follow=True)
    assert "no longer has that address" in text(refused)
    assert shown(laptop) == WIFI
    assert WSL not in text(phone_at(WIFI).get("/check-in/"))


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("win32", "Windows Security"), ("darwin", "System Settings"), ("linux", "TCP port")],
)
def test_the_firewall_advice_is_for_her_system(laptop, monkeypatch, platform, advice):
    monkeypatch.setattr("larp.views.origins.sys", type("sys", (), {"platform": platform}))
    page = text(laptop.get("/check-in/"))
    assert all(cause in page for cause in (advice, "Guest Wi-Fi", "hotspot"))
