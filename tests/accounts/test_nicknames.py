import pytest

from tables.accounts.nicknames import NicknameForm


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary   Jane ", "Mary Jane"),
        ("\uff34om", "Tom"),
        ("李", "李"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_nickname_is_taken_as_people_type_it(typed, kept):
    form = NicknameForm({"nickname": typed})
    assert form.is_valid()
    assert form.cleaned_data["nickname"] == kept


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" ", "Type a nickname"),
        ("x" * 31, "at most 30"),
        ("To\u200dm", "invisible"),
        ("\u202emoT", "invisible"),
        ("\u3164", "invisible"),
        ("...", "needs a letter"),
        ("Bot-book-1", "reserved"),
    ],
)
def test_a_nickname_that_could_mislead_is_refused(typed, why):
    assert why in NicknameForm({"nickname": typed}).errors["nickname"][0]
