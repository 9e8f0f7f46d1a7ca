"""The one table that scripts/bench prints, row by row."""

from dataclasses import dataclass, field


@dataclass
class Row:
    title: str
    wc_ratio: float
    megabytes_per_second: float
    peak_mib: float | None = None
    notes: list[str] = field(default_factory=list)
    missed: bool = False

    def hold_to(self, figure: float, bar: float, what: str) -> None:
        self.missed |= figure > bar
        self.notes.append(f"{figure:.3g} {'>' if figure > bar else '<='} {bar:.3g} {what}")


class Report:
    LAYOUT = "{:>7} {:>6} {:>6} {:<4}  {:<58}  {}"

    def __init__(self) -> None:
        self.rows: list[Row] = []
        print(self.LAYOUT.format("x wc -l", "MB/s", "MiB", "", "job", "bars and peers"))

    def add(self, row: Row) -> None:
        self.rows.append(row)
        memory = "" if row.peak_mib is None else f"{row.peak_mib:.1f}"
        line = self.LAYOUT.format(f"{row.wc_ratio:.1f}", f"{row.megabytes_per_second:.0f}", memory,
                                  "MISS" if row.missed else "", row.title, "; ".join(row.notes))
        print(line.rstrip(), flush=True)

    def finish(self) -> int:
        """Sum up, and return the exit status."""
        missed = sum(row.missed for row in self.rows)
        print(f"{missed} of {len(self.rows)} rows miss a bar")
        return 1 if missed else 0
