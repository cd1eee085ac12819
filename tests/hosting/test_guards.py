from urllib.parse import urlencode

import pytest
from django.db import OperationalError, connection
from pytest_django.asserts import assertContains

FORM = "application/x-www-form-urlencoded"


# These have no database: a refusal that needed one would fail.
@pytest.mark.parametrize("address", ["/login/%00", "/login/?next=%00", "/login/?%00=1"])
def test_a_nul_in_the_address_is_refused(client, address):
    assertContains(client.get(address), "NUL", status_code=400)


def test_a_nul_in_a_form_is_refused_however_it_is_encoded(client):
    fields = {"username": ["a\0", "b"], "password": "x"}
    assertContains(client.post("/login/", fields), "NUL", status_code=400)
    encoded = urlencode(fields, doseq=True)
    assertContains(client.post("/login/", encoded, FORM), "NUL", status_code=400)


def test_a_nul_in_a_cookie_is_refused(client):
    response = client.get("/", headers={"Cookie": r'sessionid="abcdefgh\000"'})
    assertContains(response, "NUL", status_code=400)


@pytest.mark.django_db
def test_a_nul_in_another_sites_cookie_is_ignored(client):
    assert client.get("/login/", headers={"Cookie": r'theme="dark\000"'}).status_code == 200


def test_half_a_surrogate_pair_is_refused(client):
    response = client.get("/login/?next=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assertContains(response, "not text", status_code=400)


def test_too_much_data_is_refused_with_the_limit(client):
    assertContains(client.post("/login/", "x" * 65537, FORM), "64 KB", status_code=413)


def test_too_long_an_address_is_refused_with_the_limit(client):
    assertContains(client.get("/?page=" + "9" * 5000), "4,096", status_code=414)


@pytest.mark.django_db
def test_pages_allow_only_our_own_files_and_nothing_inline(client):
    policy = client.get("/login/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.django_db
def test_the_health_check_answers_by_any_name_over_plain_http(client, settings):
    settings.ALLOWED_HOSTS = ["example.com"]
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz").content == b"ok\n"
    assert client.get("/login/").status_code == 400


def test_without_the_database_pages_say_so_and_the_health_check_fails(admin_client, caplog):
    def fail(*arguments):
        raise OperationalError("the server closed the connection")

    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        assertContains(admin_client.get("/"), "cannot reach its database", status_code=503)
        assert admin_client.get("/healthz").status_code == 503
    assert "the server closed the connection" in caplog.text
