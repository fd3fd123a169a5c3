"""The claims that a clause makes."""

from collections.abc import Iterator
from dataclasses import replace

from store.knowledge import Knowledge
from store.language.claims.model import ANY_VERB, MENTION, REACT, Claim, Setting, Stance, Thing
from store.language.claims.shapes import Phrase, Shape, Slot
from store.language.claims.stances import is_allergy
from store.language.claims.terms import AGAINST_AFTER, Role, Term
from store.language.claims.things import activity_of, concept_thing, is_edible
from store.language.claims.times import WHOLE_DAY, WHOLE_WEEK, combined
from store.language.claims.vocabulary import listed

ANYTHING = Thing("anything")
BE = "be"
_OWN, _EAT, _VISIT = "own", "eat", "visit"
# Where no object follows these, a preposition leads to the thing: "stay in hostels".
_REACH_BY_PREPOSITION = (ANY_VERB, _VISIT, _EAT, "buy", "invest", "use", "work", "write", "live")
_DONE_FOR_OTHERS = (ANY_VERB, "cook", "buy", "provide", "read")


def claims_in(shape: Shape, stance: Stance, knowledge: Knowledge) -> list[Claim]:
    base = Claim(
        who=shape.clause.who,
        stance=stance,
        verb=_verb(shape),
        thing=ANYTHING,
        setting=shape.time,
        exceptions=shape.things(Slot.EXCEPTED),
        excepted_times=combined(term.time for term in shape.excepted_times if term.time),
        over=shape.things(Slot.BEATEN),
        obliged=shape.has(Role.MUST),
    )
    found = _against(shape, base, knowledge) if stance.is_against else _for(shape, base, knowledge)
    return [_with_natural_verb(claim, shape, knowledge) for claim in found]


def taken_for_granted(shape: Shape) -> Iterator[Claim]:
    """ "My daughter" says that there is one, whatever else the clause says."""
    if shape.clause.past:
        return
    base = Claim(who=type(shape.clause.who)(), stance=Stance.DOES, verb=MENTION, thing=ANYTHING)
    if shape.clause.who != base.who and shape.clause.who.role:
        yield replace(base, thing=concept_thing(shape.clause.who.role))
    if shape.clause.who == base.who and not shape.has(Role.QUIT, Role.WANT, Role.FORBID):
        for phrase in shape.phrases:
            if phrase.owned:
                yield replace(base, thing=phrase.thing)


def _verb(shape: Shape) -> str:
    if is_allergy(shape) or (shape.has(Role.HARM_AFTER) and not shape.verbs):
        return REACT
    classes = [verb.value for verb in shape.verbs]
    if len(classes) > 1 and shape.verbs[0].lemma == "have":
        classes = classes[1:]
    if "learn" in classes:
        return "learn"
    if specific := [each for each in classes if each != ANY_VERB]:
        return specific[-1]
    is_identity = shape.has(Role.BE) and all(
        c.role in (Role.BE, Role.NEGATION, Role.MOSTLY) for c in shape.cues
    )
    return BE if is_identity and not shape.at(Slot.SUBJECT) and shape.at(Slot.OBJECT) else ANY_VERB


def _against(shape: Shape, base: Claim, knowledge: Knowledge) -> Iterator[Claim]:
    if any(term.role is Role.BOUND for term in shape.clause.terms):
        return  # "Never more than two coffees" is a limit, not a ban on coffee.
    targets = _targets(shape, base.verb)
    verb = shape.verbs[-1] if shape.verbs else None
    others = [
        p
        for p in shape.at(Slot.PLACE, Slot.CONTAINED, Slot.CONDITION, Slot.ABOUT)
        if p not in targets
    ]
    contexts = tuple(phrase.thing for phrase in others if _narrows(phrase))
    if shape.has(*AGAINST_AFTER):
        contexts = tuple(p.thing for p in others if _narrows(p) and p.cues_before < len(shape.cues))
    base = replace(base, setting=replace(base.setting, contexts=contexts))
    for phrase in targets:
        is_time_off = phrase.head in listed("anything") and shape.times
        yield replace(base, thing=ANYTHING if is_time_off else phrase.thing)
    if targets:
        return
    if shape.times and (not verb or verb.lemma in listed("anything")):
        yield replace(base, verb=ANY_VERB, stance=Stance.FORBIDS)
    elif verb and verb.value != ANY_VERB and verb.lemma != "have":
        for each in _coordinated(shape.verbs):
            yield replace(base, verb=ANY_VERB, thing=activity_of(each, knowledge, alone=True))


def _coordinated(verbs: list[Term]) -> list[Term]:
    return [verb for verb in verbs if verb.value not in (ANY_VERB, _OWN, "learn")] or verbs[-1:]


def _targets(shape: Shape, verb: str) -> list[Phrase]:
    """The phrases that a negative clause is against."""
    objects = [
        p
        for p in shape.at(Slot.OBJECT)
        if not (p.person and p.owned and len(shape.at(Slot.OBJECT)) > 1)
    ]
    subjects = shape.at(Slot.SUBJECT)
    if shape.has(*AGAINST_AFTER):
        last = max(n for n, cue in enumerate(shape.cues) if cue.role in AGAINST_AFTER)
        before = [p for p in (*subjects, *objects) if p.cues_before <= last]
        targets = before or objects or subjects
    elif (
        subjects
        and not shape.has(Role.VERB, Role.FORBID, Role.ALLOW)
        and shape.has(Role.BE, Role.LIKE)
    ):
        targets = subjects if not objects or _all_empty(objects) else []
    else:
        targets = objects or [p for p in subjects if not _is_authority(p)]
    concrete = [phrase for phrase in targets if not _all_empty([phrase])]
    if concrete:
        return concrete
    # "Anything with nuts", "never stay in hostels".
    reached = shape.at(Slot.CONTAINED)
    is_activity = any(v.value == "move" for v in shape.verbs)
    if not reached and (targets or verb in _REACH_BY_PREPOSITION or is_activity):
        places = [p for p in shape.at(Slot.PLACE) if _narrows(p) or p.thing.concepts]
        reached = [p for p in places if p.lead == places[0].lead and not _is_work_place(p)]
        if is_activity and not targets:
            reached = [p for p in reached if p.lead in ("with", "by")]
    if not reached and shape.times:
        return [p for p in targets if p.head in listed("anything") and not shape.verbs]
    return reached


def _is_work_place(phrase: Phrase) -> bool:
    return phrase.lead == "at" and phrase.head == "work"


def _all_empty(phrases: list[Phrase]) -> bool:
    return all(len(p.terms) == 1 and p.head in listed("empty nouns") for p in phrases)


def _is_authority(phrase: Phrase) -> bool:
    return phrase.owned and phrase.head in listed("authorities")


def _narrows(phrase: Phrase) -> bool:
    """Whether a phrase limits where a rule holds, as "at work" does and "in my diet" does not."""
    is_reason = phrase.lead.startswith(("because", "due", "owing", "since", "on account", "as"))
    return not is_reason and phrase.head not in listed("usual places") | listed(
        "authorities"
    ) - listed("work places")


def _for(shape: Shape, base: Claim, knowledge: Knowledge) -> Iterator[Claim]:
    phrases = shape.at(Slot.SUBJECT, Slot.OBJECT, Slot.PLACE, Slot.CONTAINED)
    activities = list(_activities(shape, knowledge))
    beside = shape.things(Slot.CONDITION, Slot.ABOUT)
    contexts = (*(phrase.thing for phrase in phrases), *activities, *beside)
    base = replace(base, setting=replace(base.setting, contexts=contexts))
    if base.verb in _DONE_FOR_OTHERS and (served := _served(shape)):
        base = replace(base, who=served.person or base.who, verb=ANY_VERB)
        phrases.remove(served)
    aside = replace(base, stance=Stance.DOES) if base.stance is Stance.ONLY else base
    has_object = bool(shape.at(Slot.OBJECT))
    if base.stance is Stance.ONLY:
        bounding = [
            p.thing for p in shape.at(Slot.PLACE, Slot.CONDITION) if has_object and _narrows(p)
        ]
        alternatives = shape.things(Slot.OBJECT) or shape.things(Slot.PLACE)
        base = replace(
            base, alternatives=alternatives, scope=replace(shape.time, contexts=tuple(bounding))
        )
    for phrase in phrases:
        is_main = phrase.slot is Slot.OBJECT or not has_object
        claim = replace(base if is_main else aside, thing=phrase.thing)
        if phrase.owned and phrase.person:
            continue
        yield replace(claim, verb=ANY_VERB) if claim.verb == BE and not is_main else claim
    for activity in activities:
        yield replace(
            aside if phrases else base,
            verb="learn" if base.verb == "learn" else ANY_VERB,
            thing=activity,
        )
    if base.stance is Stance.ONLY and shape.times:
        yield from _outside_hours(shape, base, activities)
    elif shape.times and any(phrase.head in listed("unavailable") for phrase in phrases):
        yield replace(base, stance=Stance.FORBIDS, verb=ANY_VERB, setting=shape.time)


def _activities(shape: Shape, knowledge: Knowledge) -> Iterator[Thing]:
    objects = shape.at(Slot.OBJECT)
    for verb in shape.verbs:
        if verb.value == ANY_VERB or verb.lemma == "have":
            continue
        activity = activity_of(verb, knowledge, alone=not objects)
        is_same_sense = any(
            phrase.number
            or activity.keys & {k for c in phrase.thing.concepts for k in knowledge.kinds(c)}
            for phrase in objects
        )
        if (
            not objects
            or is_same_sense
            or verb.lemma not in listed("other sense with object")
            or (verb.lemma in ("work", "smoke") and not is_edible(objects[0].thing, knowledge))
        ):
            yield activity
        if verb.value == _EAT and verb.lemma != "drink" and objects:
            yield activity_of(verb, knowledge, alone=True)


def _served(shape: Shape) -> Phrase | None:
    """The person that it is done for: "I cook steak for my wife", "I give my dog grapes"."""
    objects = shape.at(Slot.OBJECT)
    if (
        len(objects) > 1
        and objects[0].person
        and shape.verbs
        and shape.verbs[-1].lemma in ("give", "feed", "buy", "make", "serve", "pack", "get")
    ):
        return objects[0]
    return next((p for p in shape.at(Slot.PLACE) if p.lead in ("for", "to") and p.person), None)


def _outside_hours(shape: Shape, base: Claim, activities: list[Thing]) -> Iterator[Claim]:
    """ "I only drink at weekends" bans it on every other day."""
    things = [
        ANYTHING if phrase.head in listed("anything") else phrase.thing
        for phrase in shape.at(Slot.OBJECT) or shape.at(Slot.SUBJECT)
    ]
    time = shape.time
    outside = [
        Setting(days=WHOLE_WEEK - time.days) if time.days else None,
        Setting(minutes=WHOLE_DAY - time.minutes, vague=time.vague) if time.minutes else None,
    ]
    verb = base.verb if things and base.verb != BE else ANY_VERB
    for thing in things or activities or [ANYTHING]:
        for setting in filter(None, outside):
            yield replace(base, stance=Stance.FORBIDS, verb=verb, thing=thing, setting=setting)


def _with_natural_verb(claim: Claim, shape: Shape, knowledge: Knowledge) -> Claim:
    """To have toast is to eat it, and to have a migraine or a meeting is not to own one."""
    if claim.verb != _OWN or shape.verbs[-1].lemma != "have":
        return claim
    if is_edible(claim.thing, knowledge):
        stance = Stance.FORBIDS if claim.stance is Stance.LACKS else claim.stance
        return replace(claim, verb=_EAT, stance=stance)
    return replace(claim, verb=ANY_VERB) if shape.times else claim
