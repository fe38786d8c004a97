"""A number that carries its reasons."""

from msgspec import Struct


class Term(Struct, frozen=True, gc=False):
    reason: str
    amount: int


class Breakdown(Struct, frozen=True):
    """Reads as `5 = leather 7, shield -1, parry -1`."""

    total: int
    terms: tuple[Term, ...] = ()
    overridden: bool = False

    @classmethod
    def sum(cls, base: Term, *adjustments: Term) -> "Breakdown":
        """Adjustments of nothing are left out of the working."""
        total, terms = base.amount, [base]
        for term in adjustments:
            if term.amount:
                total += term.amount
                terms.append(term)
        return cls(total, tuple(terms))

    def override(self, total: int | None) -> "Breakdown":
        """The referee's figure, if he gave one, with the rules' own working kept beside it."""
        return self if total is None else Breakdown(total, self.terms, overridden=True)

    @property
    def parts(self) -> str:
        return ", ".join(
            f"{term.reason} {term.amount:{'+' if place else ''}}" for place, term in enumerate(self.terms)
        )

    @property
    def brief(self) -> str:
        """As `str`, but a lone term stands alone: `rolled 12`, and not `12 = rolled 12`."""
        return self.parts if len(self.terms) == 1 and not self.overridden else str(self)

    def __str__(self) -> str:
        if self.overridden:
            return f"{self.total}, set by the referee" + (
                f" (by the rules: {self.parts})" if self.terms else ""
            )
        return f"{self.total} = {self.parts}" if self.terms else str(self.total)
