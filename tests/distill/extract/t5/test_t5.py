"""The writer and the verifier alone, and what becomes of a damaged model."""

import shutil

import pytest

from distill.extract.exchange import Exchange
from distill.extract.t5 import loader
from distill.extract.t5.prompts import Prompts, Step
from store.errors import ModelError

EXCHANGES = [
    Exchange("thanks"),
    Exchange(
        "i breed budgies in kirkwall, my wife runs the chemist and we drive a dacia. any pubs"
    ),
    Exchange("sesame", reply="Any allergies?", earlier="plan my meals"),
    Exchange("I play the bassoon."),
]


@pytest.fixture
def t5(minilm):
    return loader.shared_t5(print, may_download=False)


def test_a_batch_gives_what_each_exchange_gives_alone(t5):
    together = t5.write(EXCHANGES * 3)
    assert together == [t5.write([each])[0] for each in EXCHANGES] * 3
    assert "Kirkwall" in " ".join(together[1].cards)
    assert t5.write([]) == []


@pytest.mark.parametrize("wrong", ["I run the chemist.", "My wife breeds chemists."])
def test_the_verifier_tells_a_card_from_a_jumble_of_its_words(t5, wrong):
    scores = t5.verify([(EXCHANGES[1], card) for card in ("My wife runs the chemist.", wrong)])
    assert scores[0] > 0.5 > scores[1]


def test_an_answer_that_loops_until_it_is_cut_off_gives_each_whole_card_once(minilm):
    prompts = Prompts(loader.built_folder() / "tokenizer.json")
    line = [*prompts.tokens("I play the bassoon."), prompts.between]
    answer = [Step(token, 0.0) for token in (line * 9)[:-3]]
    assert prompts.written(answer, EXCHANGES[3]).cards == ("I play the bassoon.",)


def test_a_damaged_model_is_reported_and_cleared_away(minilm, tmp_path, monkeypatch):
    built, damaged = loader.built_folder(), tmp_path / "model"
    shutil.copytree(built, damaged, ignore=shutil.ignore_patterns("weights.bin"))
    (damaged / "weights.bin").write_bytes(bytes(1_000))
    monkeypatch.setattr(loader, "built_folder", lambda: damaged)
    with pytest.raises(ModelError, match="was damaged"):
        loader.shared_t5(print, may_download=False)
    assert not damaged.exists()
