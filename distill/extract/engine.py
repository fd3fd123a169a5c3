"""From passages to findings: the gate, the writers and the verifier, in that order."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from distill.extract import verifier
from distill.extract.exchange import Exchange, Written
from distill.extract.gate import Chances, read_chances
from distill.extract.passages import Passage
from distill.extract.plain_rules import as_sentence, plain_rules
from distill.extract.quotes import terms
from distill.extract.retractions import CORRECTED, regrets, taken_back
from distill.extract.t5.loader import adapter_version, shared_t5
from distill.extract.t5.model import TunedT5
from distill.extract.topics import Topics
from distill.extract.verifier import Finding, Proposed
from store.embeddings.runtime import thread_count
from store.errors import InputError, ModelError
from store.memory.memory import Memory

if TYPE_CHECKING:
    from distill.llm.client import ChosenModel

Write = Callable[[Sequence[Exchange]], Iterable[Written | None]]

ENGINE_NAMES = ("auto", "builtin", "ollama")
FOREIGN = "passage in another language"
UNFINISHED = "turn that the model did not finish"

# The gate's chance from which a turn is read.
_GATE = 0.07
# A language model is slow, but it may see what the gate does not.
_GATE_FOR_A_MODEL = 0.005
_STRONG_FROM_BILLIONS = 3.0
_ENGLISH_ONLY = (
    "The built-in engine reads only English. Import again with Ollama to read other languages."
)
_TRY_AGAIN = (
    "The model's answer was cut off or unreadable for some turns. Run it again to retry them."
)
_UNTIL_THEN = "Until then Phoenix keeps only plain allergies, medicines and conditions."


@dataclass(slots=True)
class Extraction:
    findings: list[Finding] = field(default_factory=list)
    retracted: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    notice: str = ""
    complete: bool = True
    """False if some of it went unread, so that it is worth another try."""

    def extend(self, other: "Extraction") -> None:
        self.findings += other.findings
        self.retracted += other.retracted
        self.skipped += other.skipped
        self.notice = self.notice or other.notice
        self.complete &= other.complete


class Engine:
    """The built-in writer always reads, so that a weak language model can only add to it."""

    def __init__(
        self,
        memory: Memory,
        model: "ChosenModel | None" = None,
        *,
        never: str,
        may_download: bool = False,
        on_download: Callable[[str], None] | None = None,
    ) -> None:
        """`never` lists the topics that give no cards."""
        self.never = Topics(memory, never)
        self.memory = memory
        self._minilm = memory.embeddings.minilm
        self._t5: TunedT5 | None = None
        self.notices: list[str] = []
        try:
            self._t5 = shared_t5(on_download or memory.notify, may_download=may_download)
        except ModelError as error:
            self.notices.append(f"{error.cause} {error.next_step} {_UNTIL_THEN}")
        self.label, self.remote, self._llm = "built-in", "", None
        self._trust = verifier.WEAK_MODEL
        if model:
            from distill.extract.llm.writer import LlmWriter
            from distill.extract.related import related_cards

            self.label = model.name if model.prefix else f"Ollama ({model.name})"
            self.remote = model.remote
            self._related = lru_cache(maxsize=32)(lambda text: related_cards(memory, model, text))
            self._llm = LlmWriter(model, self._related)
            # A hosted model that does not say its size is a large one.
            if model.billions >= _STRONG_FROM_BILLIONS or (model.remote and not model.billions):
                self._trust = verifier.STRONG_MODEL

    @property
    def version(self) -> str:
        """Differs when the same turn might now give more."""
        return f"{self.label} {self._t5 and adapter_version()} {bool(self._minilm)}"

    @property
    def has_verifier(self) -> bool:
        return self._t5 is not None

    def supports(self, passages: Sequence[Passage], card: str) -> bool:
        """Whether the verifier would pass a card that something else wrote from these passages."""
        batch = [(passage, [Proposed(card, verifier.BUILT_IN)]) for passage in passages]
        verified = verifier.verify(self._t5, self.memory.knowledge, batch)
        return any(finding.clear for each in verified for finding in each.findings)

    @property
    def batch_size(self) -> int:
        """How many passages to give `read`. A language model must not hold up saving for long."""
        return 12 if self._llm else 192

    def read(self, passages: Sequence[Passage]) -> list[Extraction]:
        plain = [plain_rules(passage) for passage in passages]
        with ThreadPoolExecutor(thread_count()) as pool:
            chances = list(pool.map(self._chances, passages))
        cards = [1.0 if rules else max(each) for each, rules in zip(chances, plain, strict=True)]
        own = self._written(
            passages,
            [chance >= _GATE and not p.foreign for p, chance in zip(passages, cards, strict=True)],
            self._t5.write if self._t5 else None,
        )
        asked = [chance >= _GATE_FOR_A_MODEL for chance in cards]
        theirs = self._written(passages, asked, self._llm.write if self._llm else None)
        proposals = [
            self._proposals(*each)
            for each in zip(passages, chances, plain, own, theirs, strict=True)
        ]
        verified = verifier.verify(
            self._t5, self.memory.knowledge, [*zip(passages, proposals, strict=True)]
        )
        extractions = []
        for passage, chance, ours, other, result in zip(
            passages, chances, own, theirs, verified, strict=True
        ):
            extraction = Extraction(result.findings, skipped=result.skipped)
            extraction.retracted += taken_back(passage.exchange, ours or Written(), chance)
            if self._minilm and (regretted := regrets(self._minilm, passage, result.findings)):
                extraction.findings = [each for each in result.findings if each not in regretted]
                extraction.skipped[CORRECTED] += len(regretted)
            if other is None:
                extraction.skipped[UNFINISHED] += 1
                extraction.notice, extraction.complete = _TRY_AGAIN, False
            elif self._trust is verifier.STRONG_MODEL:
                extraction.retracted += other.retracted
            if passage.foreign and not self._llm:
                extraction.skipped[FOREIGN] += 1
                extraction.notice = _ENGLISH_ONLY
            extractions.append(extraction)
        return extractions

    def _chances(self, passage: Passage) -> Chances:
        if passage.foreign or not self._minilm:
            return Chances(card=1.0, retraction=0.0)
        return read_chances(self._minilm, passage.exchange)

    @staticmethod
    def _written(
        passages: Sequence[Passage], wanted: list[bool], write: Write | None
    ) -> list[Written | None]:
        if not write:
            return [Written()] * len(passages)
        answers = iter(
            write([p.exchange for p, is_wanted in zip(passages, wanted, strict=True) if is_wanted])
        )
        return [next(answers) if is_wanted else Written() for is_wanted in wanted]

    def _proposals(
        self,
        passage: Passage,
        chances: Chances,
        plain: list[str],
        own: Written | None,
        theirs: Written | None,
    ) -> list[Proposed]:
        model = [
            Proposed(card, self._trust, self._names_from(passage, card))
            for card in (theirs or Written()).cards
        ]
        chance = max(chances)
        doubt = verifier.doubt(chance)
        net = [Proposed(card, verifier.PLAIN_WORDING, doubt=doubt) for card in plain]
        if self._trust is verifier.STRONG_MODEL and theirs is not None:
            return [*model, *net]
        own = own or Written()
        built_in = [
            Proposed(
                as_sentence(card),
                verifier.built_in_trust(card, passage),
                doubt=verifier.doubt(chance, wording),
            )
            for card, wording in zip(own.cards, own.log_chances, strict=True)
        ]
        return [*built_in, *net, *model]

    def _names_from(self, passage: Passage, card: str) -> str:
        """A known card from which a language model took words, such as who Theo is."""
        exchange = passage.exchange
        borrowed = terms(card) - terms(exchange.text)
        known = self._related(f"{exchange.turn}\n{exchange.earlier}".strip())
        return next((each for each in known if borrowed & terms(each)), "")


def choose_engine(
    name: str,
    choose_model: "Callable[[], ChosenModel]",
    build: "Callable[[ChosenModel | None], Engine]",
) -> Engine:
    """ "auto" takes a language model if one answers quickly, and otherwise says why not."""
    if name not in ENGINE_NAMES:
        raise InputError(f"There is no engine called {name!r}.", "Use auto, builtin or ollama.")
    if name == "builtin":
        return build(None)
    from distill.extract.llm.writer import check_speed, with_way_out

    try:
        model = choose_model()
        if name == "auto":
            check_speed(model)
    except ModelError as error:
        if name == "ollama":
            raise with_way_out(error) from None
        pull = f" {error.next_step}" if "ollama pull" in error.next_step else ""
        engine = build(None)
        engine.notices.insert(0, f"Used the built-in engine: {error.cause}{pull}")
        return engine
    return build(model)
