"""A site as docs/hosting.md sets it up: `serve`, on PostgreSQL, behind nginx and HTTPS."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import psycopg
import pytest
from playwright.sync_api import expect

from benchmarks.postgres import postgres
from blackjack_site.config import BASE_DIR
from tests.browser.helpers import button, press_again
from tests.hosting.processes import Install, announced_port, free_port

trustme = pytest.importorskip("trustme", reason="It needs requirements-dev.txt")

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.pem;
        ssl_certificate_key site.pem;
        {location}
    }}
}}
"""
PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={server} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
"""
# Keeps what the page's streams say.
EAVESDROP = """
window.heard = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => heard.push(data));
  }
};
"""


def program(name):
    path = f"{os.environ['PATH']}:/usr/sbin"
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def start(cleanup, *command, **options):
    process = cleanup.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    cleanup.callback(process.terminate)


@pytest.fixture(scope="module")
def database():
    program("nginx"), program("psql")
    with postgres() as server:
        yield server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hosted")


@pytest.fixture(params=["direct", "pooled"])
def site(request, database, folder):
    with ExitStack() as cleanup:
        site, port, url = Install(folder, cleanup), free_port(), database.url
        site.url, site.is_pooled = f"https://127.0.0.1:{port}", request.param == "pooled"
        if site.is_pooled:
            settings, pooled = database.folder / "pgbouncer.ini", free_port()
            settings.write_text(PGBOUNCER.format(server=database.port, port=pooled))
            start(cleanup, program("pgbouncer"), settings, user=database.user)
            url = url.replace(f":{database.port}/", f":{pooled}/")
        server = site.serve(
            DATABASE_URL=url, BLACKJACK_PUBLIC_URL=site.url, BLACKJACK_TRUSTED_PROXIES="127.0.0.1"
        )
        docs = (BASE_DIR / "docs/hosting.md").read_text("utf-8")
        location = re.search(r"location / \{.*?\}", docs, re.S)[0]
        location = location.replace(":8000", f":{server.args[-3]}")
        (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
        certificate = trustme.CA().issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
        start(cleanup, program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr")
        announced_port(server)
        yield site


def test_two_people_play_a_live_round(browser, site, database):
    host, friend = (
        site.cleanup.enter_context(browser.new_page(ignore_https_errors=True)) for _ in "ab"
    )
    host.add_init_script(EAVESDROP)
    host.goto(f"{site.url}/live/new/")
    host.get_by_label("Nickname").fill("Ann")
    host.get_by_label("Table", exact=True).select_option("classic")
    host.get_by_label("Time for each decision").select_option("0")
    button(host, "Open the table").click()
    button(host, "Invite friends").click()
    link = host.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"{site.url}/live/")
    host.keyboard.press("Escape")

    friend.goto(link)
    button(friend, "Sit down").click()
    friend.get_by_label("Nickname").fill("Ben")
    friend.keyboard.press("Enter")
    expect(host.locator(".nameplate", has_text="Ben")).to_be_visible()
    for page in (host, friend):
        page.locator("#bet").focus()
        press_again(page, "Enter")
    # Ben sits first. A blackjack, his or the dealer's, leaves no move to make.
    for page in (friend, host):
        stand = button(page, "Stand").and_(page.locator(":enabled"))
        expect(
            stand.or_(page.locator(".mine .total", has_text=re.compile("21|blackjack")))
            .or_(page.locator(".mine .outcome"))
            .first
        ).to_be_visible()
        if stand.is_visible():
            stand.click()
    for page in (host, friend):
        expect(page.locator(".mine .outcome")).to_be_visible()

    with psycopg.connect(database.url) as connection:
        locks = connection.execute("SELECT * FROM pg_locks WHERE locktype = 'advisory'").fetchall()
    assert locks == []
    is_rung = any(re.fullmatch(r"ring \d+", news) for news in host.evaluate("heard"))
    assert is_rung != site.is_pooled
