import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.text import one_line, printable, words


@given(st.text(st.characters()))
def test_nothing_that_a_terminal_obeys_survives(text):
    left = {letter for letter in printable(text) if unicodedata.category(letter) in ("Cc", "Cs")}
    assert left <= {"\n", "\t"}


@given(st.text(st.characters()))
def test_one_line_is_one_line(text):
    assert len(one_line(text).splitlines()) <= 1


def test_escape_sequences_go_whole():
    assert printable("a\x1b[31mb\x1b]52;c;aGk=\x07c") == "abc"


@pytest.mark.parametrize("text", ["Đà Nẵng", "我对花生过敏", "👩‍👩‍👧 family", "[/bold] می‌خواهم"])
def test_real_text_is_untouched(text):
    assert one_line(text) == text


def test_words_keep_what_tells_things_apart():
    assert words("Don’t use C++ or C# over £2.50") == [
        *("dont", "use", "c++", "or", "c#", "over", "£", "2.50")
    ]
