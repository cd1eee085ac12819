"""A site set up as docs/hosting.md has it: behind a proxy that ends HTTPS, and with mail.

These tests play the proxy's part, and .ci/wheel has nginx play it.
"""

import email.policy
import re
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from queue import Queue
from urllib.parse import urlencode

import pytest

from tests.helpers import PASSWORD
from tests.hosting.processes import RELEASES, Install, announced_port, free_port

REASON = "The mail tests need requirements-dev.txt"
trustme = pytest.importorskip("trustme", reason=REASON)
smtp = pytest.importorskip("aiosmtpd.smtp", reason=REASON)
controller = pytest.importorskip("aiosmtpd.controller", reason=REASON)

# aiosmtpd uses a name that it has itself deprecated, and cannot tell that an SSL port is secure.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

SITE = "https://cards.example"
LOGIN = (b"me@cards.example", b"p/w")


class MailServer:
    """It takes mail only over TLS, and only after a login."""

    def __init__(self, site, scheme):
        self.inbox, port = Queue(), free_port()
        self.url = f"{scheme}://me%40cards.example:p%2Fw@127.0.0.1:{port}"
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        site.authority.issue_cert("127.0.0.1").configure_cert(tls)
        security = {"tls_context": tls, "require_starttls": True}
        if scheme == "smtp+ssl":
            security = {"ssl_context": tls, "auth_require_tls": False}
        server = controller.Controller(
            self,
            "127.0.0.1",
            port,
            ready_timeout=60,
            server_hostname="mail",
            authenticator=self.check,
            auth_required=True,
            **security,
        )
        server.start()
        site.cleanup.callback(server.stop)

    def check(self, server, session, envelope, mechanism, login):
        return smtp.AuthResult(success=tuple(login) == LOGIN, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.inbox.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


class Visitor:
    def __init__(self, site):
        self.port, self.cookies = site.port, SimpleCookie()

    def open(self, url, **fields):
        """Follows redirects, and returns the page that it ends on. With fields, it posts."""
        headers = {
            "Host": "cards.example",
            "Origin": SITE,
            "X-Forwarded-For": "192.0.2.1",
            "X-Forwarded-Proto": "https",
            "Cookie": "; ".join(f"{key}={it.value}" for key, it in self.cookies.items()),
        }
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["blackjack_csrf"].value
        self.path = url.removeprefix(SITE)
        assert self.path.startswith("/")
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as proxy:
            proxy.request("POST" if fields else "GET", self.path, urlencode(fields), headers)
            response = proxy.getresponse()
            page = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if response.status == 302:
            return self.open(response.getheader("Location").partition("#")[0])
        assert response.status == 200, page
        assert "http://cards.example" not in page
        return page

    def sign_up(self, name):
        self.open("/signup/")
        self.open("/signup/", username=name, password=PASSWORD)
        return self


def value_of(attribute, page):
    return re.search(f'{attribute} value="([^"]+)"', page)[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ExitStack() as cleanup:
        site = Install(tmp_path_factory.mktemp("internet"), cleanup)
        site.restore(RELEASES[-1])
        site.authority = trustme.CA()
        site.authority.cert_pem.write_to_path(site.folder / "authority.pem")
        site.mail = MailServer(site, "smtp+tls")
        site.environ |= {
            "BLACKJACK_PUBLIC_URL": SITE,
            "BLACKJACK_TRUSTED_PROXIES": "127.0.0.1",
            "BLACKJACK_MAIL_URL": site.mail.url,
            "BLACKJACK_MAIL_FROM": "dealer@cards.example",
            "SSL_CERT_FILE": str(site.folder / "authority.pem"),
        }
        site.port = announced_port(site.serve())
        yield site


def test_a_reset_goes_over_starttls_and_its_https_link_works(site):
    forgetful = Visitor(site).sign_up("Forgetful")
    forgetful.open("/account/", email="me@home.example", password=PASSWORD)
    assert all(cookie["secure"] for cookie in forgetful.cookies.values() if cookie.value)

    later = Visitor(site)
    later.open("/reset/")
    later.open("/reset/", email="me@home.example")
    mail = site.mail.inbox.get(timeout=60)
    assert (mail["From"], mail["To"]) == ("dealer@cards.example", "me@home.example")
    later.open(re.search(f"{SITE}/reset/\\S+", mail.get_content())[0])
    later.open(later.path, new_password1="green felt 21", new_password2="green felt 21")
    later.open("/login/", username="Forgetful", password="green felt 21")
    assert "me@home.example" in later.open("/account/")


def test_mail_goes_over_ssl_but_not_to_a_server_that_nobody_vouches_for(site):
    server = MailServer(site, "smtp+ssl")
    send = ("sendtestemail", "me@home.example")
    site.run(*send, BLACKJACK_MAIL_URL=server.url)
    assert server.inbox.get(timeout=60)["To"] == "me@home.example"
    refusal = site.run(*send, status=1, BLACKJACK_MAIL_URL=server.url, SSL_CERT_FILE="none")
    assert "CERTIFICATE_VERIFY_FAILED" in refusal
    assert server.inbox.empty()


def test_a_shared_rounds_link_is_https_and_opens_for_a_stranger(site):
    player = Visitor(site).sign_up("Sharer")
    page = player.open("/sit/", table="classic")
    for action in ("deal", "stand"):
        if f'value="{action}"' in page:  # A blackjack needs no move.
            revision = value_of('name="revision"', page)
            page = player.open("/table/", action=action, revision=revision, bet=5, client_seed="a")
    address = re.search(r"/history/rounds/\d+/", player.open("/history/"))[0]
    link = value_of('id="link"', player.open(f"{address}share/", press=1))
    assert link.startswith(f"{SITE}/shared/")
    assert f'content="{SITE}/static/' in Visitor(site).open(link)


@pytest.mark.parametrize(
    ("host", "make", "enter"),
    [("Challenger", "/matches/challenge/", "join/"), ("Host", "/live/find/", "sit/")],
)
def test_an_invitation_is_https_and_lets_a_guest_in(site, host, make, enter):
    inviter = Visitor(site).sign_up(host)
    link = value_of('id="invite-link"', inviter.open(make, press=1))
    assert link.startswith(f"{SITE}/")

    guest = Visitor(site)
    guest.open(link)
    guest.open(f"{link}{enter}", nickname="Newcomer")
    page = inviter.open(link)
    assert "Newcomer" in page
    assert 'data-doorbell="/doorbell/' in page
