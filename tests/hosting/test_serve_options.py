import pytest
from django.core.management import CommandError, call_command


@pytest.mark.parametrize("option", ["--port=0", "--port=65536", "--workers=0", "--threads=17"])
def test_a_number_out_of_range_is_named(option):
    with pytest.raises(CommandError, match=f"{option.partition('=')[0]} must be from 1 to"):
        call_command("serve", option)


def test_a_mistyped_address_is_named():
    with pytest.raises(CommandError, match=r"--host must be .*127\.0\.\.1"):
        call_command("serve", "--host=127.0..1")


def test_https_with_no_named_proxy_is_refused_rather_than_redirected_for_ever(settings):
    settings.SECURE_SSL_REDIRECT = True
    with pytest.raises(CommandError, match="BLACKJACK_TRUSTED_PROXIES"):
        call_command("serve")
