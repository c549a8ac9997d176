"""What every part is given: its options, and a way to start Home Assistants."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .feeds import RollingFeed
from .subject import Subject
from .turns import Turns


@dataclass(frozen=True)
class Bench:
    """One part's run on one version of the integration, in an empty `folder`."""

    part: str
    folder: Path
    integration: Path
    feeds: list[RollingFeed]
    """The feeds of the given folder, or else generated ones."""
    documents: list[bytes]
    """The same as they were saved, ill-formed ones too."""
    rounds: int
    small: bool
    profiles: Path | None
    turns: Turns | None = None

    def wait_for_turn(self) -> None:
        """If the part measures by the clock, wait until it has the machine to itself."""
        if self.turns:
            self.turns.wait_until_alone()

    def size(self, full: int) -> int:
        """Return a size, which `--small` cuts to a tenth."""
        return full // 10 if self.small else full

    def plain(self, name: str) -> Subject:
        """Return a Home Assistant to measure against."""
        return Subject(self.folder / name, self.integration)

    def ours(self, name: str = "home") -> Subject:
        """Return a Home Assistant for Feedwatch, which `--profile` profiles."""
        profile = self.profiles and self.profiles / f"{self.part}-{name}"
        return Subject(self.folder / name, self.integration, profile)


@contextmanager
def running(*subjects: Subject) -> Iterator[None]:
    """Like `with` for each of them, but they start and stop at the same time."""
    with ExitStack() as stack:
        with ThreadPoolExecutor(len(subjects)) as pool:
            list(pool.map(stack.enter_context, subjects))
        try:
            yield
        finally:
            with ThreadPoolExecutor(len(subjects)) as pool:
                list(pool.map(Subject.stop, subjects))
