from datetime import UTC, datetime, timedelta, timezone

from tables.templatetags import meeting

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def test_a_time_names_its_zone_until_a_script_changes_it():
    drawn = meeting.when(NOON.astimezone(timezone(timedelta(hours=9))))
    assert drawn == (
        '<time datetime="2026-03-01T12:00:00+00:00" data-local="time">1 Mar 2026, 12:00 UTC</time>'
    )
    assert meeting.day_of(NOON).endswith('data-local="day">1 Mar 2026</time>')


def test_a_countdown_rounds_up_and_stops_at_nothing(monkeypatch):
    monkeypatch.setattr(meeting.timezone, "now", lambda: NOON)
    assert 'data-left="64500">1:05<' in meeting.countdown(NOON + timedelta(seconds=64.5))
    assert 'data-left="0" data-from="20000">0<' in meeting.countdown(NOON - timedelta(1), 20)


def test_a_qr_code_needs_no_inline_style():
    drawn = meeting.qr_code("https://example.org/matches/abc/")
    assert "viewBox" in drawn
    assert "style" not in drawn
