"""What a statement comes to, whatever its wording: looser than its claim key.

Two statements that share a gist are near enough that one must not be learned once the other is
forgotten. They are not always the same, so a gist never erases a card that the person keeps.
"""

from collections.abc import Collection, Iterator

from store.cards import ME
from store.knowledge import Knowledge
from store.memory import topics
from store.memory.redaction import Keys, keys_of, telling_keys
from store.nlp.claims import Claim, Parse, Stance, read_claims
from store.nlp.claims.model import ANY_VERB, MENTION, Circumstances

Gist = tuple[str, ...]

_STANCES = {Stance.PREFERS: Stance.LIKES}
_VERBS = {"be": ANY_VERB}
_MOST_UNREAD_WORDS = 1


class Statement:
    def __init__(self, text: str, knowledge: Knowledge) -> None:
        self.text = text
        self.parse: Parse = read_claims(text, knowledge)
        self._knowledge = knowledge
        self._telling = telling_keys(text)
        stated = [c for c in self.parse.claims if not c.because and c.verb != MENTION]
        telling = [each for each in stated if self._is_said(each.thing.text, each.thing.keys)]
        # In "I never work on Fridays", it is the setting that tells.
        self._claims = telling or [each for each in stated if each.setting]

    def gists(self) -> set[Gist]:
        """Those to bury when it is forgotten."""
        said = list(self._facts())
        if self._claims and len(self._unread()) <= _MOST_UNREAD_WORDS:
            said.append((*sorted(set(map(_claim, self._claims))), *self._details()))
        return {(person, *gist) for person in self._people(is_buried=True) for gist in said}

    def repeats(self) -> set[Gist]:
        """Those that it would bring back: its own, and those of its parts."""
        claims = sorted(set(map(_claim, self._claims)))
        parts = [claims, *([each] for each in claims)] if claims else []
        said = [*self._facts()]
        said += [(*part, *details) for part in parts for details in ([], self._details())]
        return {(person, *gist) for person in self._people(is_buried=False) for gist in said}

    def ties(self, topic: topics.Topic, *, is_buried: bool) -> set[Gist]:
        """That it ties someone to a topic. Taking a drug and being allergic to it differ."""
        is_banned = any(
            each.stance is Stance.FORBIDS
            and not each.has_ended
            and not topic.keys.isdisjoint(keys_of(each.thing.text))
            for each in self._claims
        )
        side = "against" if is_banned else "with"
        return {(person, side, topic.name) for person in self._people(is_buried=is_buried)}

    def secret_concepts(self) -> set[topics.Topic]:
        """The medicines, conditions and faiths that it names."""
        knowledge = self._knowledge
        named = {
            topics.concept_name(each)
            for each in knowledge.concepts_in(self.text)
            if topics.is_secret(each, knowledge)
        }
        return {each for each in topics.written_in(self.text, knowledge) if each.name in named}

    def unknown_words(self) -> set[str]:
        """The things that it is about and that the knowledge lacks."""
        parts = (part for claim in self._claims for part in claim.thing.parts)
        return {part.text for part in parts if not part.known and self._is_said(part.text)}

    def things(self) -> set[str]:
        """As it words them."""
        return {each.thing.text for each in self._claims} | {
            each.value.text for each in self.parse.facts if self._is_said(each.value.text)
        }

    def roles(self) -> set[str]:
        """Of the other people whom it is about, such as "sister"."""
        people = {each.who for each in self.parse.claims} | {each.who for each in self.parse.facts}
        return {each.role for each in people if each.role not in ("", ME)}

    def _people(self, *, is_buried: bool) -> set[str]:
        """A sister may be the sister Ana, but one named sister is not another."""
        about, roles = self.parse.about.casefold(), self.roles()
        if about == ME:
            return {ME}
        by_name = {f"{role} by name" for role in roles}
        if about in roles:
            return {about} if is_buried else {about, *by_name}
        return {about, *(by_name if is_buried else roles)}

    def _facts(self) -> Iterator[Gist]:
        for fact in self.parse.facts:
            # Not one that merely follows, as being in work does from any job.
            if self._is_said("", fact.value.keys):
                value = sorted(fact.value.keys)
                yield fact.attribute, str(fact.denied), *value, *_setting(fact.setting)

    def _details(self) -> list[str]:
        amounts = (each for each in self.parse.amounts if each.is_stated)
        details = {f"{each.bound} {each.value:g} {each.unit}" for each in amounts}
        things = {claim.thing.keys for claim in self._claims}
        for claim in self._claims:
            details.update(_setting(claim.setting, things))
            details.update(f"except {sorted(each.keys)}" for each in claim.exceptions)
        return sorted(details)

    def _unread(self) -> Keys:
        """Words that the parser passed over, and which may be what sets the statement apart."""
        things = (t for c in self._claims for t in (c.thing, *c.setting.contexts, *c.exceptions))
        read = [each.text for each in things] + [each.text for each in self.parse.amounts]
        people = [self.parse.about, *self.roles(), *self.parse.particulars.date_words]
        return self._telling - keys_of(" ".join([*read, *people]))

    def _is_said(self, text: str, keys: frozenset[str] = frozenset()) -> bool:
        return not self._telling.isdisjoint(keys_of(" ".join([text, *keys])))


def _claim(claim: Claim) -> str:
    stance, verb = _STANCES.get(claim.stance, claim.stance), _VERBS.get(claim.verb, claim.verb)
    return " ".join([stance, verb, *sorted(claim.thing.keys)])


def _setting(setting: Circumstances, things: Collection[frozenset[str]] = ()) -> list[str]:
    """The parser also gives the medicine that one takes as a context of taking it."""
    bounds = [
        *(f"day {day}" for day in sorted(setting.certain_days)),
        *(f"in {sorted(each.keys)}" for each in setting.contexts if each.keys not in things),
    ]
    minutes = setting.minutes
    return [*bounds, f"minutes {min(minutes)} {max(minutes)}"] if minutes else bounds
