import pytest
from django.http import HttpResponse

from blackjack_site import outage


@pytest.mark.parametrize(
    ("status", "wait", "reached"), [(503, 3, [0, 4]), (503, 0, [0, 0, 1]), (200, 3, [0, 3, 7])]
)
def test_only_a_long_wait_in_vain_turns_the_next_request_away(
    monkeypatch, rf, status, wait, reached
):
    now, calls = 0, []
    monkeypatch.setattr(outage, "monotonic", lambda: now)

    def view(request):
        nonlocal now
        calls.append(now)
        now += wait
        return HttpResponse(status=status)

    site = outage.fail_fast_during_outage(view)
    assert [site(rf.get("/")).status_code for _ in range(2)] == [status, status]
    now += 1
    site(rf.get("/"))
    assert calls == reached
