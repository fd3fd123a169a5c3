"""What the person keeps coming back to: cards clustered by the part of life that they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from store.cards import Card
from store.language.bearing import SITUATIONS
from store.language.english import looks_foreign
from store.memory.memory import Memory
from store.sleep.report import Theme
from store.sleep.survey import Survey

MIN_CARDS = 3
_CLEAR_SITUATION = 0.4
_KEYWORDS = 4


def themes(memory: Memory, survey: Survey, cards: Sequence[Card]) -> list[Theme]:
    """Largest first. Each card is placed by itself, so no two are ever compared."""
    situations = dict(_by_words(memory))
    if memory.embeddings.minilm:
        situations.update(_by_meaning(memory))
    members = defaultdict(list)
    for card in cards:
        if (name := situations.get(survey.numbers[card.id])) and not looks_foreign(card.text):
            members[name].append(card)
    found = [
        Theme(name, _keywords(memory, group), tuple(group))
        for name, group in members.items()
        if len(group) >= MIN_CARDS
    ]
    return sorted(found, key=lambda theme: (-len(theme.cards), theme.name))


def _by_meaning(memory: Memory) -> Iterator[tuple[int, str]]:
    table = memory.embeddings.bearings()
    for number, chances in zip(table.numbers, table.situations, strict=True):
        if chances.max() >= _CLEAR_SITUATION:
            yield int(number), SITUATIONS[int(chances.argmax())]


def _by_words(memory: Memory) -> Iterator[tuple[int, str]]:
    for number, names in memory.wallet.derived.with_edges_to("APPLIES_TO", SITUATIONS).items():
        yield number, min(names, key=SITUATIONS.index)


def _keywords(memory: Memory, cards: Sequence[Card]) -> tuple[str, ...]:
    concepts_in = memory.knowledge.concepts_in
    named = Counter(name for card in cards if not card.private for name in concepts_in(card.text))
    return tuple(concept for concept, _ in named.most_common(_KEYWORDS))
