"""Finding the cells that bear on a query, and making sure that they are current."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

from store.language.english import content_words
from store.memory.memory import Memory
from store.notes.indexing import Decode, Indexing, is_current
from store.notes.model import Cell
from store.wallet.notes import StoredProject, note_of


def find(
    memory: Memory, wordings: Sequence[str], projects: Sequence[StoredProject], decode: Decode
) -> Iterator[list[Cell]]:
    index = memory.wallet.notes
    for project in projects:
        Indexing(memory.wallet, project, decode, time.monotonic() + 1).run(project.chosen)
    notes = {note.number: note for project in projects for note in index.notes(project.number)}
    roots = {project.number: project.path for project in projects}
    total = sum(note.passages for note in notes.values())
    scores: dict[int, float] = defaultdict(float)
    matched = defaultdict(list)
    terms = list(dict.fromkeys(content_words(" ".join(wordings)[:4000])))
    for word in terms:
        places = index.places([word], roots)
        for number in places:
            scores[number] += math.log(1 + total / len(places))
            matched[number].append(word)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:50]
    passages = index.passages(best)
    for number in best:
        note, passage = notes[note_of(number)], passages[number]
        if len(matched[number]) >= min(2, len(terms)) and is_current(roots[note.project], note):
            last_line = passage.first_line + passage.text.count("\n")
            yield [
                Cell(
                    id=passage.id,
                    path=str(roots[note.project] / note.name),
                    first_line=passage.first_line,
                    last_line=last_line,
                    text=passage.text,
                    kind="passage",
                    heading=passage.headings[-1] if passage.headings else "",
                    handle=f"{note.name}:{passage.first_line}-{last_line}",
                    reason=f"has {', '.join(matched[number])}",
                )
            ]
