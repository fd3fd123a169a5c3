"""Telling English from other languages, and its small words from those that carry meaning."""

from store.text import words

_FUNCTION_WORDS = """
a about after again all also am an and any anything are as at be because been before being best
both but by can cant could did didnt do does doesnt doing dont for from get give go good got had
has have he help her here him his how i id if ill im in into is it its ive just know let like
make many me more most much must my need never no not now of off on one only or other our out
over please really she should so some something tell than that the their them then there these
they thing things this those to too up us very want was we were what whats when where which while
who why will with without would you your
"""
# Common in Spanish, Portuguese, French, Italian, German, Dutch, Nordic, Polish, Turkish or
# Indonesian, and not English words.
_FOREIGN_WORDS = """
al como con cuál dónde el esta está estoy la las los mi para por puedo que qué quiero se tengo un
una y com da de eu meu minha não onde os posso sou tenho um uma você au aux avec ce dans des du
est et je jai le les mon où peux pour quel quelle quoi suis sur une vous che cosa della di ho il
mio non sono vorrei auf bin bitte das dem ein eine einen für gegen habe ich ist kann kein mein
meine mir mit nicht soll und welche wie wo zu een heb het hoe ik mijn niet voor wat att är har
hvad ikke inte jag jeg och og på vad co czy jak jest jestem na nie się bir bu için nasıl ne ve apa
dengan saya tidak untuk yang
"""
_LAST_LATIN_LETTER = "\u024f"

FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in FUNCTION_WORDS]


def looks_foreign(text: str) -> bool:
    """A borrowed word or a name in another script does not make a sentence foreign."""
    found = [word for word in words(text) if word.isalpha()]
    english = sum(word in FUNCTION_WORDS for word in found)
    other_script = sum(letter > _LAST_LATIN_LETTER for word in found for letter in word)
    if other_script > sum(map(len, found)) / 3:
        return english < 2
    return sum(word in _FOREIGN for word in found) > max(1, english)
