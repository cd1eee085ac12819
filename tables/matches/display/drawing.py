"""The standings as HTML. Each part is drawn once, however many viewers are sent it."""

from dataclasses import dataclass, field
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.models import Match

from .standings import Standing, Standings


@dataclass
class Drawing:
    match: Match
    standings: Standings
    _rows: dict[tuple[Standing, bool], SafeString] = field(default_factory=dict)

    @cached_property
    def version(self) -> str:
        """It follows only what anybody may see. A crowd's rounds do not raise the revision."""
        if not self.match.is_polled:
            return self.match.version
        return f"{self.match.version}.{sum(line.played for line in self.standings.entrants)}"

    @cached_property
    def podium(self) -> SafeString:
        return self._draw("podium")

    @cached_property
    def heading(self) -> SafeString:
        return self._draw("heading")

    @cached_property
    def notes(self) -> SafeString:
        return self._draw("notes", is_timed=any(line.is_timed for line in self.standings.lines))

    def row(self, line: Standing, *, is_own: bool = False) -> SafeString:
        if (line, is_own) not in self._rows:
            self._rows[line, is_own] = self._draw("row", line=line, is_own=is_own)
        return self._rows[line, is_own]

    def _draw(self, part: str, **more: object) -> SafeString:
        context = {"match": self.match, "standings": self.standings, **more}
        return render_to_string(f"matches/standings/{part}.html", context)
