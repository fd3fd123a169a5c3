"""All about one card: its quotes at once, and its conflicts, relations and history soon after."""

from contextlib import suppress

from textual.content import Content

from phoenix_tui.api import Phoenix
from phoenix_tui.tui import card_text
from phoenix_tui.tui.text import Paragraph, heading, literal, prose, styled
from phoenix_tui.tui.widgets.page import Page
from store.cards import Card
from store.errors import NotFoundError

_MOST_QUOTES = 8
_MOST_OF_EACH = 6
# Long enough that a held arrow key asks the wallet nothing.
_DELAY_SECONDS = 0.12


class CardDetail(Page):
    def __init__(self) -> None:
        super().__init__("Card", id="detail")
        self._card: Card | None = None

    def show_card(self, card: Card | None) -> None:
        earlier, self._card = self._card, card
        self.entitle("Card", card.short_id if card else "")
        if card is None:
            self.session.cancel(self, "context")
            self.show([])
            return
        own = [*card_text.headline(card), *heading("In your words")]
        own += card_text.quotes(card, _MOST_QUOTES)
        if card != earlier:
            self.show(own)
        self.session.read(
            self,
            "context",
            lambda phoenix: _context(phoenix, card),
            lambda context: self.show([*own, *context], from_top=False),
            delay=_DELAY_SECONDS,
        )


def _context(phoenix: Phoenix, card: Card) -> list[Paragraph]:
    shown: list[Paragraph] = []
    with suppress(NotFoundError):  # Forgotten meanwhile: the list is about to drop it.
        for title, section in (
            ("Replaced by", _successor),
            ("Conflicts", _conflicts),
            ("Related", _related),
            ("History", _history),
        ):
            if paragraphs := section(phoenix, card):
                shown += [*heading(title), *paragraphs]
    return shown


def _successor(phoenix: Phoenix, card: Card) -> list[Paragraph]:
    return [card_text.mention(phoenix.get(card.replaced_by))] if card.replaced_by else []


def _conflicts(phoenix: Phoenix, card: Card) -> list[Paragraph]:
    shown = []
    for conflict in phoenix.conflicts(settled=True, card_id=card.id)[:_MOST_OF_EACH]:
        other = conflict.second if conflict.first.id == card.id else conflict.first
        mark = styled("✓ ", "$green") if conflict.settled else styled("✗ ", "$red")
        why = conflict.why if conflict.settled else conflict.explanation
        shown += [Paragraph(card_text.wording(other), mark), prose(why, "$quiet", Content("  "))]
    return shown


def _related(phoenix: Phoenix, card: Card) -> list[Paragraph]:
    return [card_text.mention(other) for other in phoenix.related(card.id, _MOST_OF_EACH)]


def _history(phoenix: Phoenix, card: Card) -> list[Paragraph]:
    shown = []
    for change in phoenix.history(card.id, limit=_MOST_OF_EACH):
        edited = [edit.field for edit in change.edits if edit.card_id == card.id]
        what = f"edit of {', '.join(edited)}" if change.action == "edit" else change.action
        by = f" · {change.actor}{' · undone' * change.undone}"
        when = styled(card_text.moment(change.at).ljust(13), "$quiet")
        shown.append(Paragraph(literal(what) + prose(by, "$quiet").text, when))
    return shown
