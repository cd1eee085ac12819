import gzip
import re
import socket
import stat

from blackjack_site.config import BASE_DIR
from tests.hosting.processes import announced_port, free_port, get


def test_servers_that_start_together_on_a_new_database_all_serve(install):
    # On PostgreSQL, separate data folders stand for separate machines.
    folders = ["one", "two"] if install.environ["DATABASE_URL"] else ["one", "one"]
    servers = [install.serve(BLACKJACK_DATA_DIR=folder) for folder in folders]
    ports = [announced_port(server) for server in servers]
    assert [get(port, "/healthz").body for port in ports] == [b"ok\n", b"ok\n"]

    page = get(ports[0], "/admin/login/", {"Host": "study.local", "Accept-Encoding": "gzip"})
    hashed = re.search(r"/static/\S+\.[0-9a-f]{12}\.css", gzip.decompress(page.body).decode())
    styles = get(ports[0], hashed[0], {"Accept-Encoding": "gzip"})
    assert styles.getheader("Content-Encoding") == "gzip"
    assert "immutable" in styles.getheader("Cache-Control")
    assert stat.S_IMODE((install.folder / "one/secret_key").stat().st_mode) == 0o600

    # granian by itself would share the port.
    refusal = install.run("serve", "--port", ports[0], status=1)
    assert re.fullmatch(f".*port {ports[0]}: Address already in use.*\n", refusal)

    # The pipe closes only when the workers have gone too.
    servers[0].terminate()
    servers[1].kill()
    for server, port in zip(servers, ports, strict=True):
        server.communicate(timeout=30)
        socket.create_server(("127.0.0.1", port)).close()
    assert servers[0].returncode == 0


def test_an_unreachable_database_stops_the_start_with_one_line(sqlite_install):
    url = f"postgres://me:hunter2@127.0.0.1:{free_port()}/cards"
    output = sqlite_install.run("serve", "--port", free_port(), status=1, DATABASE_URL=url)
    assert re.fullmatch("Cannot use the database cards: .*refused\n", output)
    assert "hunter2" not in output


def test_a_bad_setting_stops_the_start_with_one_line(sqlite_install):
    output = sqlite_install.run("serve", status=1, BLACKJACK_PUBLIC_URL="example.com")
    assert re.fullmatch("BLACKJACK_PUBLIC_URL must look like .*\n", output)


def test_the_public_url_alone_passes_the_deployment_checks(sqlite_install):
    output = sqlite_install.run("check", "--deploy", BLACKJACK_PUBLIC_URL="https://example.com")
    assert "no issues" in output


def test_a_command_that_stores_nothing_makes_no_data_folder(sqlite_install):
    sqlite_install.run("chart", "classic")
    assert not sqlite_install.data.exists()


def test_help_lists_the_sites_own_commands(sqlite_install):
    listed = re.findall(r"^  (\w+) +[A-Z]", sqlite_install.run("help"), re.M)
    folder = BASE_DIR / "tables/management/commands"
    assert listed == sorted(path.stem for path in folder.glob("[a-z]*.py"))
    assert not sqlite_install.data.exists()
