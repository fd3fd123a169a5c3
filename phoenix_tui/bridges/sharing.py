"""The one way by which anything in the wallet reaches another program."""

from dataclasses import dataclass

from phoenix_tui.api import PathLike, Phoenix
from store.memory import fields
from store.recall.formats import PackFormat, render, strip_packs
from store.recall.packs import Pack, PackOptions, build_pack
from store.sharing import deliveries
from store.sharing.discretion import Discretion
from store.text import counted, one_line, shortened

_MAX_NAME_CHARS = 40
_BYTES_PER_TOKEN = 4
_HELD_BACK_BYTES = 160
_GAP = "\n\n"


@dataclass(frozen=True, slots=True)
class Context:
    text: str = ""
    """The pack and the packet together; empty when there is nothing to say."""
    pack: str = ""
    """With a line that says so, if a hard rule was held back."""
    packet: str = ""
    card_ids: tuple[str, ...] = ()
    held_back: int = 0


class Bridge:
    """A wallet as one program may see it. Every card that it gives out is recorded."""

    def __init__(self, phoenix: Phoenix, program: str) -> None:
        self._phoenix = phoenix
        self._memory = phoenix._memory
        self._program = shortened(one_line(program), _MAX_NAME_CHARS) or "a program"

    def context(
        self, prompt: str, *, project: PathLike | None = None, max_bytes: int = 8000
    ) -> Context:
        """What a prompt needs. Only hard rules, which are never dropped, can exceed the size."""
        if not strip_packs(prompt).strip():
            return Context()
        pack = self._pack(prompt, max_bytes)
        written = _with_held_back(pack)
        packet = self._packet(prompt, project, max_bytes - len(f"{written}{_GAP}".encode()))
        card_ids = tuple(card.id for card in pack.cards)
        deliveries.record(self._memory, self._program, card_ids)
        self._phoenix.mark_used(pack)
        text = _GAP.join(filter(None, (written, packet)))
        return Context(text, written, packet, card_ids, len(pack.held_back))

    def _pack(self, prompt: str, max_bytes: int) -> Pack:
        setting = self._phoenix.settings.get
        room = max(1, (max_bytes - _HELD_BACK_BYTES) // _BYTES_PER_TOKEN)
        options = PackOptions(
            scope=fields.scope_name(setting("pack.scope")),
            budget=min(room, setting("pack.budget") or room),
            discretion=self._discretion(),
        )
        return build_pack(self._memory, prompt, options)

    def _packet(self, prompt: str, project: PathLike | None, room: int) -> str:
        if project is None or room < 1:
            return ""
        from store.notes.packets import DEFAULT_BYTES

        return self._phoenix.notes.packet(prompt, project, min(room, DEFAULT_BYTES)).text

    def _discretion(self) -> Discretion:
        """Made afresh each time, so that consent taken back holds at once."""
        consent = self._phoenix.settings.get("bridges.share_sensitive")
        return Discretion(self._memory.wallet, share_sensitive=consent)


def _with_held_back(pack: Pack) -> str:
    """The line goes inside the pack's markers, so that it is never distilled as the person's."""
    if not pack.held_back:
        return pack.text
    rules = counted(len(pack.held_back), "hard rule")
    line = f"Phoenix did not share {rules} of the user's that may apply here."
    notice = render({"Held back": [line]}, PackFormat.TEXT)
    if not pack.text:
        return notice
    return _GAP.join([pack.text.rpartition(_GAP)[0], notice.partition(_GAP)[2]])
