"""What a run did, in the form that is stored with its network and written by `--record`."""

from typing import Literal

from pydantic import JsonValue

from regloom.core.design_spec import DesignSpec
from regloom.core.fitted import Fitted
from regloom.core.model import Model as Model


class Notice(Model):
    """Something the user should know, under a code that stays the same between releases."""

    code: str
    message: str
    level: Literal["info", "warning"] = "info"


class ResourceUse(Model):
    """Where an input came from, if it is one of the catalogue's."""

    name: str
    title: str
    organism: str
    url: str
    """The publisher's address, even if the file came by way of a mirror."""
    licence: str
    citation: str
    orthologs_of: str | None = None
    """The organism from which its publisher carried it over."""
    date: str
    """The day on which it was fetched."""

    @property
    def label(self) -> str:
        """The title without its particulars: "DoRothEA" for "DoRothEA, levels A to C"."""
        return self.title.split(",")[0].split(" (")[0]


class InputFile(Model):
    role: str
    name: str
    sha256: str
    options: dict[str, JsonValue] = {}  # noqa: RUF012
    """The reading options that the user set."""
    resource: ResourceUse | None = None


class Step(Model):
    """A preparation step, with the size of the matrix after it."""

    name: str
    description: str
    genes: int
    samples: int


class NameMatch(Model):
    """How the names in another file were matched to the matrix."""

    role: str
    total: int
    matched: int
    rule: str
    misses: tuple[str, ...]
    """The first few names that matched nothing."""
    name: str = ""
    """Which prior, library of evidence or collection of gene sets this is."""


class Complex(Model):
    """Interacting genes whose first principal component acts as one regulator."""

    name: str
    members: tuple[str, ...]
    loadings: tuple[float, ...]
    variance_explained: float
    targets: tuple[str, ...]


Level = Literal["none", "weak", "moderate", "strong", "unrated"]


class Verdict(Model):
    """What this much data can support, in plain words."""

    level: Level
    headline: str
    detail: str


class FactorRecord(Model):
    """Something that relates the samples."""

    name: str
    """A sample column, two of them joined by " with ", `names` or `data`."""
    origin: Literal["column", "names", "data"]
    groups: int | None
    """None for a measurement, such as age."""


class DesignRecord(Model):
    """How the samples were understood."""

    sentence: str
    factors: tuple[FactorRecord, ...]
    samples: tuple[str, ...]
    """Those that were used, or none if they are over 5,000."""
    columns: dict[str, tuple[str, ...]]
    """A value for each of `samples`: the sample columns, and the groups found in the names or the data."""
    spec: DesignSpec | None = None
    """Of an activity run: its contrasts and models, and what was made of each column."""


class ColumnDigest(Model):
    """A column of a result, as its Euclidean length and some sums of it with random signs."""

    length: float
    sums: tuple[float, ...]


class Record(Model):
    version: str
    method: str
    settings: dict[str, JsonValue]
    """The method's settings, defaults included."""
    preparation: dict[str, JsonValue] = {}  # noqa: RUF012
    """The preparation settings, defaults included."""
    seed: int
    max_edges: int
    genes: int
    samples: int
    regulators: int
    edges: int
    selected: int
    verdict: Verdict
    inputs: tuple[InputFile, ...] = ()
    folders: tuple[str, ...] = ()
    """Where the inputs were, seen from the file that --record wrote. No other copy of the record has them."""
    steps: tuple[Step, ...] = ()
    matches: tuple[NameMatch, ...] = ()
    design: DesignRecord | None = None
    notices: tuple[Notice, ...] = ()
    complexes: tuple[Complex, ...] = ()
    columns: dict[str, str] = {}  # noqa: RUF012
    """What each column of the edge table means."""
    fitted: Fitted = {}  # noqa: RUF012
    """What the method chose from the data or measured, such as a penalty or a held-out error."""
    digest: dict[str, ColumnDigest] = {}  # noqa: RUF012
    """What `rerun` compares its result with. Releases up to 0.2.0 wrote none."""
    timings: dict[str, float] = {}  # noqa: RUF012
    """Wall seconds of each stage."""
