"""Commands, and finding them by their name in any language."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from sleuth.core.language import _, in_every_language
from sleuth.core.names import closest, key, tidy
from sleuth.play.completion import Guide


@dataclass(frozen=True)
class Command:
    """`usage` is the name and then any arguments, which `run` is given as one string and `guide` completes.

    A command that works `anytime` needs no game, and no last look at its file.
    """

    usage: str
    summary: str
    run: Callable[[str], None]
    _: KW_ONLY
    guide: Guide | None = None
    anytime: bool = False

    @property
    def name(self) -> str:
        """Its name in the language in use."""
        return _(self.usage).split()[0]

    @property
    def english_name(self) -> str:
        """Its name in English, whatever the language in use."""
        return self.usage.split()[0]

    @property
    def takes_arguments(self) -> bool:
        """Whether anything may follow its name."""
        return " " in self.usage


class Commands:
    """The commands of one game. Where two languages share a name, English has it."""

    def __init__(self, commands: Sequence[Command]) -> None:
        self._all = commands
        self._by_name = {key(usage.split()[0]): one for one in commands for usage in in_every_language(one.usage)}
        self._by_name |= {one.english_name: one for one in commands}
        self._by_name["?"] = self._by_name["help"]

    def __iter__(self) -> Iterator[Command]:
        return iter(self._all)

    def named(self, name: str) -> Command | None:
        """The command of this name."""
        return self._by_name.get(key(name))

    def called_by(self, line: str) -> tuple[Command | None, str]:
        """The command that a line may be, and its arguments."""
        name, _space, rest = line.strip().partition(" ")
        command = self.named(name)
        if command is None or (rest and not command.takes_arguments):
            return None, ""
        return command, rest.strip()

    def nearest(self, line: str) -> Command | None:
        """The command that a short line may be a slip for."""
        name, *rest = tidy(line).split() or [""]
        near = closest(name, self._by_name, 0.7) if len(rest) < 2 else []
        return self._by_name[near[0]] if near else None
