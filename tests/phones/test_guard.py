"""Wrong keys, other origins, too much, too fast and too slow: none of it changes anything."""

import io
import json
import logging
import socket
import stat
import sys
import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID
from PIL import Image

from tableside.campaign.exports.booklet import PARTS
from tableside.campaign.exports.text import as_text
from tableside.phones import addresses, pairing
from tableside.phones.addresses import Address, CannotListen, address_at
from tableside.phones.limits import MOST_PHONES, MOVE_BYTES, PICTURE_BYTES, Rate
from tableside.phones.pairing import KINDS

GETS = ("", "state", "phones/table.js", "fonts/Bangers.ttf", "emblems/troll.svg", "pictures/x")
POSTS = ("join", "move", "preview", "portrait", "frame")


def jpeg(side):
    Image.new("L", (side, side)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def raw(handset, text):
    connection = socket.create_connection(handset.address, timeout=20)
    connection.sendall(text.encode())
    return connection


def head_of(handset, path, length):
    host = handset.origin.removeprefix("http://")
    lines = f"Host: {host}\r\nOrigin: {handset.origin}\r\nContent-Length: {length}"
    return f"POST /{handset.key}/{path} HTTP/1.1\r\n{lines}\r\n\r\n"


@pytest.mark.parametrize("kind", KINDS)
def test_without_a_good_key_there_is_nothing(table, kind):
    phone = table.scan(kind)
    code = phone.key
    assert len(code) >= 22
    assert phone.status("") == 200
    for path in ("/", "/favicon.ico", "/phones/table.js", "//", f"/{code}", "/%ff/", "/../"):
        assert phone.status(path) == phone.status(path, b"{}") == 403
    other_scheme = table.host.pairings.codes["gm" if kind == "seat" else "seat"]
    for phone.key in (code[:-1], code + "A", code.swapcase(), "%C3%A9", other_scheme):
        assert {phone.status(path) for path in GETS} == {403}
        assert {phone.status(path, b"{}") for path in POSTS} == {403}


def test_a_key_opens_only_what_its_role_needs(table):
    assert table.scan().status("state") == table.scan("gm").status("state") == 403
    seat, camera = table.seat("Nova"), table.scan("camera").join()
    assert seat.status("frame", jpeg(64)) == 403
    assert camera.status("state") == camera.status("portrait", jpeg(64)) == 403
    for do in ("pause", "answer", "undo", "sit"):
        assert camera.send(do, question=seat.last["question"])["refusal"]
    assert seat.json("join", {"key": "a" * 32})["refusal"]
    for path in ("phones/wire.d.ts", "phones/../packs/rise.toml", "phones/%2e%2e/icon.svg", "x"):
        assert seat.status(path) == 404


def test_the_gms_code_is_good_for_one_phone(table):
    first, second = table.scan("gm"), table.scan("gm")
    assert first.join().state()["runs"]
    assert second.status("") == second.status("join", {"key": "b" * 32}) == 403
    assert first.origin.startswith("https://")


def test_another_host_or_origin_is_refused(table):
    nova, head = table.seat("Nova"), table.head
    move, port = nova.move("answer", picks=[table.id_of("Brick")]), nova.address[1]
    for host in (f"rebound.example:{port}", "127.0.0.1", f"127.0.0.1:{port + 1}"):
        assert nova.status("state", Host=host) == 403
        assert nova.status("move", move, Host=host, Origin=f"http://{host}") == 403
    for origin in ("http://elsewhere.example", "null", "", nova.origin.replace("http", "https")):
        assert nova.status("move", move, Origin=origin) == 403
    assert table.head == head
    nova.fetch("")
    assert "default-src 'self'" in nova.headers["Content-Security-Policy"]


def test_sending_one_away_changes_its_code_and_leaves_the_others(table):
    nova, brick, late = table.seat("Nova"), table.seat("Brick"), table.scan()
    nova.state()
    nova.start(f"state?since={nova.tag}")
    table.does(table.host.send_away, table.host.pairings.phone(nova.key))
    assert nova.finish()[0] == nova.status("state") == late.status("") == 403
    assert brick.state()["taken"] == [brick.id]
    table.stop()
    table.start()
    assert (nova.status("state"), brick.status("state")) == (403, 200)


def test_changing_every_code_shuts_everyone_out(table):
    phones = [table.scan(kind).join() for kind in KINDS] + [table.scan(kind) for kind in KINDS]
    table.does(table.host.change_every_code)
    assert {phone.status("") for phone in phones} == {403}
    assert table.camera is None


def test_no_key_is_logged_stored_or_exported(table, caplog, data_home):
    caplog.set_level(logging.DEBUG)
    nova, gm = table.seat("Nova"), table.scan("gm").join()
    with raw(nova, f"GET /{nova.key}/state HTTP/9\x00\r\n\r\n") as broken:
        assert b" 400 " in broken.recv(99)
    assert nova.status("move", b"[") == nova.status("state?tab=x") == 400
    export = table.does(as_text, table.campaign.journal, "json", PARTS, "a4", "gm")
    table.does(table.campaign.backups.wait)
    stored = b"".join(path.read_bytes() for path in data_home.rglob("*") if path.is_file())
    for key in (nova.key, gm.key, *table.host.pairings.codes.values()):
        assert key not in caplog.text + export
        assert key.encode() not in stored
    if sys.platform != "win32":
        assert {stat.S_IMODE(one.stat().st_mode) for one in pairing.folder().iterdir()} == {0o600}


def test_too_much_is_refused_before_it_is_sent(table):
    nova, head = table.seat("Nova"), table.head
    for path, most in (("move", MOVE_BYTES), ("portrait", PICTURE_BYTES)):
        with raw(nova, head_of(nova, path, most + 1)) as connection:
            assert b" 413 " in connection.recv(99)
    assert nova.fetch("move", bytes(MOVE_BYTES + 1)) == (413, b"That is too large to send.")
    assert nova.json("move", json.dumps(nova.move("carry_on")).ljust(MOVE_BYTES).encode()) == {}
    endless = head_of(nova, "move", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked")
    with raw(nova, endless) as connection:
        assert b" 411 " in connection.recv(99)
    assert nova.status("state", Cookie="x" * 5000) == 400
    assert nova.status("portrait", jpeg(2049)) == 413
    assert nova.status("portrait", b"<svg/>") == 415
    move = nova.move("answer", picks=[table.id_of("Brick")])
    for odd in ({"filled": {"source": "camera"}}, {"do": "__init__"}, {"id": None}, {"x": 1}):
        assert nova.status("move", move | odd) == 400
    assert nova.json("move", move | {"question": move["question"] + "9" * 80})["refusal"]
    assert table.head == head


def test_one_phone_that_is_too_fast_slows_no_other(open_table):
    table = open_table(moves=Rate(0.001, 3))
    nova, brick = table.seat("Nova"), table.seat("Brick")
    more = brick.edits("Budget")["more"]
    statuses = [brick.status("move", brick.move("begin", step=more)) for _ in range(4)]
    assert statuses == [200, 200, 429, 429]
    assert nova.answer(picks=[brick.id]) == {}


def test_stalled_clients_hold_nobody_up_even_past_the_limit(open_table):
    table = open_table(connections=30, patience=60)
    nova, brick, gm = table.seat("Nova"), table.seat("Brick"), table.scan("gm").join()
    with ExitStack() as stalled:
        for _ in range(20):
            stalled.enter_context(raw(brick, head_of(brick, "move", 500) + "{"))
            stalled.enter_context(raw(brick, "GET / HTTP/1.1\r\nHo"))
            stalled.enter_context(raw(gm, "\x16\x03\x01"))  # half a TLS greeting
        deaf = f"GET /{table.scan().key}/backdrops/swamp.svg HTTP/1.1\r\nHost: {nova.origin[7:]}"
        stalled.enter_context(raw(nova, f"{deaf}\r\n\r\n" * 30))
        for phone in (nova, gm):
            phone.connection.close()
        assert nova.answer(picks=[brick.id]) == {}
        assert gm.send("undo") == {}
        assert brick.status("state") == 429


def test_a_stalled_client_is_dropped(open_table):
    table = open_table(patience=3)  # which a request that is not stalled must never need
    nova, gm = table.seat("Nova"), table.scan("gm")
    starts = (nova, head_of(nova, "move", 500)), (nova, ""), (nova, "GET /"), (gm, "\x16\x03\x01")
    with ExitStack() as stalled:
        no_body, *no_head = [stalled.enter_context(raw(*start)) for start in starts]
        assert b" 408 " in no_body.recv(99)
        assert [connection.recv(99) for connection in no_head] == [b""] * 3


def test_there_is_room_for_so_many_phones_and_the_absent_give_way(table):
    phones = [table.seat("Nova"), *(table.scan().join() for _ in range(MOST_PHONES - 1))]
    for phone in table.host.pairings.phones:
        phone.heard_at = time.monotonic() + 600
    assert "room for 24" in table.scan().json("join", {"key": "c" * 32})["refusal"]
    for phone in table.host.pairings.phones:
        phone.heard_at = 0
    table.scan().join()
    assert [phone.status("") for phone in phones[:3]] == [200, 403, 200]


def test_the_certificate_suits_an_iphone_and_is_kept(table):
    path = pairing.folder() / "127.0.0.1.pem"
    made = x509.load_pem_x509_certificate(path.read_bytes())
    extension = made.extensions.get_extension_for_class
    assert [str(one.value) for one in extension(x509.SubjectAlternativeName).value] == ["127.0.0.1"]
    assert [*extension(x509.ExtendedKeyUsage).value] == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert (made.public_key().key_size, made.signature_hash_algorithm.name) == (2048, "sha256")
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    written = path.stat().st_ino
    table.stop()
    table.start()
    assert path.stat().st_ino == written
    table.stop()
    path.write_bytes(path.read_bytes()[:-200])
    table.start()
    assert table.scan("gm").status("") == 200


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("127.0.0.1", Address("127.0.0.1")),
        (" localhost:8443 ", Address("127.0.0.1", 8443)),
        ("https://127.0.0.1:8443/", Address("127.0.0.1", 8443)),
        ("::1", Address("::1")),
        ("[::1]:0", Address("::1", 0)),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address):
    assert address_at(typed) == address


@pytest.mark.parametrize("typed", ["", "wifi", "127.0.0.1:99999", "127.0.0", ":8443"])
def test_what_is_no_address_is_named(typed):
    with pytest.raises(CannotListen, match="is not an address"):
        address_at(typed)


def test_the_wifi_is_preferred_and_a_public_address_is_never_picked(monkeypatch):
    from ifaddr import IP, Adapter

    def having(**adapters):
        found = [Adapter(n, n.replace("_", "-"), [IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)

    def bind(_, address):
        if address[0] == "192.168.0.2":
            raise OSError("its cable is out")

    monkeypatch.setattr(addresses.socket.socket, "bind", bind)
    having(Ethernet="192.168.0.2", PANGP_Virtual_Ethernet="10.1.1.1", Intel_Wi_Fi="172.20.10.2")
    assert addresses.home_addresses() == ["172.20.10.2", "10.1.1.1"]
    having(lo="127.0.0.1", docker0="172.17.0.1", Hyper_V="192.168.56.1", en0="10.0.0.7")
    assert addresses.home_addresses() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
    assert addresses.home_address("192.168.56.1") == "192.168.56.1"
    having(eth0="203.0.113.9", tailscale0="100.64.0.1", lo=("::1", 0, 0))
    with pytest.raises(CannotListen, match="no home network"):
        addresses.home_address()


def test_a_picture_may_be_as_wide_as_the_limit_and_a_wider_one_is_told_it(table):
    nova = table.seat("Nova")
    assert nova.json("portrait", jpeg(2048)) == {}
    assert nova.fetch("portrait", jpeg(2049)) == (
        413,
        b"A picture can be at most 2048 pixels across.",
    )


def test_emblems_and_backdrops_are_served_to_be_kept_and_scripts_are_not(table):
    phone = table.scan()
    for path, caching in (
        ("emblems/troll.svg", "private, max-age=86400"),
        ("backdrops/swamp.svg", "private, max-age=86400"),
        ("phones/table.js", "no-store"),
    ):
        assert (phone.status(path), phone.headers["Cache-Control"]) == (200, caching)


def test_a_seat_that_scans_the_code_again_keeps_its_character(table):
    nova = table.seat("Nova")
    assert table.scan().json("join", {"key": nova.key}) == {}
    assert nova.state()["seat"] == nova.id


def test_the_handles_on_the_table_go_to_the_gm_alone(table):
    def handles(phone):
        return [*filter(None, phone.state()["view"]["pools"][0]["edits"].values())]

    assert handles(table.scan("gm").join())
    assert handles(table.seat("Nova")) == []
