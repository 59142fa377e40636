"""A study's keys, their types and their defaults."""

import itertools
import math
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from jurybox.errors import did_you_mean
from jurybox.study import limits


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _ranges(value: Any) -> Any:
    """Accept one [from, to] as well as a list of them, and YAML's spelling of infinity."""
    ranges = value if value and isinstance(value[0], list) else [value]
    return [[str(end).replace(".inf", "inf") for end in _listed(each)] for each in ranges]


Name = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Name], BeforeValidator(_listed)]
Marks = dict[Name, Annotated[list[str], BeforeValidator(_listed)]]
Ranges = Annotated[list[tuple[float, float]], BeforeValidator(_ranges)]
Score = Annotated[float, Field(ge=-1e6, le=1e6)]
Fraction = Annotated[float, Field(gt=0, lt=1)]
RowNumbers = Annotated[list[Annotated[int, Field(ge=1, lt=2**63)]], BeforeValidator(_listed)]

INPUT_KEYS = ("judgments", "items", "gold_corrections")
COLUMN_KEYS = (
    *("item", "judge", "factors", "label", "correct", "weight", "confidence", "cost"),
    *("gold", "cluster", "signal", "time", "slices", "show"),
    *("raters", "order", "lengths", "system", "label_probability"),
    *("contestants", "where", "failed_when", "latest", "reasoning", "repeat"),
)


class Filing(BaseModel):
    """What a filing backtest records of its archive."""

    # Neighbours alone tend to be worse at knowing when they are right, which a certificate needs.
    HANDICAPPED_LEVELS: ClassVar[dict[str, str]] = {"method": "neighbours"}

    replay_from: datetime
    n_documents: int
    n_name_only: int
    n_unreadable: int
    n_replayed_name_only: int | None = None
    n_shared_openings: int = 0
    embedding_model: str | None = None
    embedding_digest: str | None = None


class Study(BaseModel):
    """What a study file says, with the defaults filled in. docs/your-data.md explains each key."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, ser_json_inf_nan="strings")

    name: Name | None = None
    judgments: Names
    items: Names = []
    gold_corrections: Names = []
    encoding: Name | None = None
    sheet: Name | None = None
    items_sheet: Name | None = None
    day_first: bool | None = None
    skip_rows: dict[Name, RowNumbers] | None = None
    skip_check: Names = []
    where: Marks = {}
    failed_when: Marks = {}
    latest: Name | None = None

    criterion: Name | None = None
    item: Names
    judge: Names = []
    judge_columns: Names = []
    skip_blanks: bool = False
    label: Name | None = None
    gold: Name | list[Name] | None = None
    raters: dict[Name, Names] = {}
    correct: Name | None = None
    factors: Names = []
    cluster: Names = []
    slices: Names = []
    show: Names = []
    system: Name | None = None
    label_probability: Name | None = None
    signal: Name | None = None
    weight: Name | None = None
    confidence: Name | None = None
    cost: Name | None = None
    reasoning: Name | None = None
    time: Name | None = None
    order: Name | None = None
    order_values: Names = []
    contestants: Names = []
    sides: Names = []
    labels_as_shown: bool = True
    lengths: Names = []
    families: dict[Name, Names] = {}
    repeat: Name | None = None

    distinct_names: Names = []
    condition_names: dict[Name, Name] = {}
    baselines: dict[Name, Name] = {}
    prices: dict[Name, Name] = {}
    scale: Names = []
    ordered: bool | None = None
    range: tuple[Score, Score] | None = None
    pass_at: Name | None = None
    answer_field: Name | None = None
    extract: Name | list[Name] | None = None
    recode: dict[Name, str] = {}
    difficulty: dict[Name, Names] = {}
    signal_bands: dict[Name, Ranges] = {
        "easy": [(-math.inf, 0.4), (0.8, math.inf)],
        "medium": [(0.4, 0.5), (0.7, 0.8)],
        "hard": [(0.5, 0.7)],
    }
    label_separator: Name | None = None
    filing: Filing | None = None

    ties: Literal["abstain", "lower", "higher"] = "abstain"
    quorum: Annotated[int, Field(ge=1, le=limits.MAX_JUDGES)] = 1
    target_accuracy: Fraction = 0.9
    min_effect: Annotated[float, Field(ge=1e-6, lt=1)] = 0.03
    rater_margin: Annotated[float, Field(ge=0, lt=1)] = 0.1
    tolerance: Annotated[float, Field(ge=0, lt=1)] = 0.01
    # None leaves it to the labels: all but the one that covers three quarters of the items.
    catch: Names | None = None
    miss_cost: Annotated[float, Field(ge=1e-6, le=1e6)] | None = None
    max_miss_rate: Fraction = 0.2
    review_cost: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    confidence_level: Annotated[float, Field(gt=0.5, lt=1)] = 0.95
    power: Annotated[float, Field(ge=0.5, lt=1)] = 0.8
    n_resamples: Annotated[int, Field(ge=100, le=limits.MAX_RESAMPLES)] = 10_000
    random_seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    # In the study of one criterion, this lists that criterion alone. See study/criteria.py.
    criteria: dict[Name, Any] = {}

    def columns(self, key: str) -> list[str]:
        """Return the columns that `key` names, whether it holds one, several or none."""
        value = getattr(self, key) or []
        return [value] if isinstance(value, str) else list(value)

    @property
    def has_pairs(self) -> bool:
        return bool(self.order or self.contestants)

    @property
    def names_calls(self) -> bool:
        """Whether a judge's name ends in its call, as in gpt_run2."""
        return [name.lower() for name in self.judge] == [(self.repeat or "").lower()]

    @property
    def criterion_name(self) -> str | None:
        return next(iter(self.criteria), None)

    def inputs(self) -> list[str]:
        return [name for key in INPUT_KEYS for name in self.columns(key)]

    def rows_to_skip(self, key: str, name: str) -> list[int] | None:
        """Return the rows that are not data in the input `name` of `key`, or None if nothing is said."""
        if self.skip_rows is None:
            return None
        return self.skip_rows.get(name, self.skip_rows.get(key))

    @field_validator("skip_rows", mode="before")
    @classmethod
    def _say_whose_rows(cls, rows: Any) -> Any:
        if rows is None or isinstance(rows, dict):
            return rows
        return {"judgments": rows} if rows else {key: [] for key in INPUT_KEYS}

    @model_validator(mode="after")
    def _skip_rows_of_one_table_each(self) -> Self:
        inputs = [(key, name) for key in INPUT_KEYS for name in self.columns(key)]
        for place, rows in (self.skip_rows or {}).items():
            names = [name for key, name in inputs if place in (key, name)]
            if not names and (rows or place not in INPUT_KEYS):
                hint = did_you_mean(place, [*INPUT_KEYS, *(name for _, name in inputs)])
                raise ValueError(
                    f"`skip_rows` names `{place}`, which the study does not read.{hint}"
                )
            if rows and len(names) > 1:
                example = names[0] if place in INPUT_KEYS else "items"
                raise ValueError(
                    f"`skip_rows` could mean any of {len(names)} tables. "
                    f"Say which, as in `skip_rows: {{{example}: {rows}}}`"
                )
        return self

    @model_validator(mode="before")
    @classmethod
    def _name_the_columns_made_from_a_wide_file(cls, keys: Any) -> Any:
        if not keys.get("judge_columns"):
            return keys
        if len(_listed(keys.get("judge"))) > 1:
            raise ValueError("`judge_columns` names the judges. Remove `judge`")
        return {"judge": "(judge)"} | ({} if keys.get("correct") else {"label": "(label)"}) | keys

    @model_validator(mode="before")
    @classmethod
    def _end_the_id_with_the_pair(cls, keys: Any) -> Any:
        if not (pair := _listed(keys.get("contestants") or [])) or "item" not in keys:
            return keys
        taken = [str(name).strip().lower() for name in pair]
        own = [name for name in _listed(keys["item"]) if str(name).strip().lower() not in taken]
        return keys | {"item": own + pair}

    @field_validator("ties", mode="before")
    @classmethod
    def _ignore_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator(
        "item", "judge", "judge_columns", "factors", "cluster", "slices", "show", "lengths"
    )
    @classmethod
    def _name_each_once(cls, names: list[str]) -> list[str]:
        if len({name.lower() for name in names}) < len(names):
            raise ValueError("a column is listed twice. List each once")
        return names

    @field_validator("extract")
    @classmethod
    def _compile_as_duckdb_will(cls, patterns: str | list[str]) -> str | list[str]:
        import duckdb

        for pattern in _listed(patterns):
            connection = duckdb.connect()
            try:
                connection.execute("select regexp_matches('', ?)", [pattern]).fetchall()
            except duckdb.Error as error:
                cause = str(error).partition(": ")[2].splitlines()[0]
                raise ValueError(
                    f"{cause}. Write it in RE2's syntax, which has no lookaround"
                ) from error
            try:
                connection.execute(
                    "select regexp_extract_all('', ?, 1)", [f"|{pattern}"]
                ).fetchall()
            except duckdb.Error as error:
                raise ValueError("it has no group. Put round brackets around the answer") from error
        return patterns

    @field_validator("signal_bands")
    @classmethod
    def _keep_bands_apart(cls, bands: dict[str, Ranges]) -> dict[str, Ranges]:
        ranges = sorted(itertools.chain(*bands.values()))
        if not all(start < end for start, end in ranges):
            raise ValueError("each range is [from, to], with from below to")
        if any(below[1] > above[0] for below, above in itertools.pairwise(ranges)):
            raise ValueError("two ranges overlap. Give each signal one band")
        return bands

    @model_validator(mode="after")
    def _be_of_one_criterion(self) -> Self:
        picked = {name.lower(): values for name, values in self.where.items()}
        is_open = self.criterion and len(picked.get(self.criterion.lower(), [])) != 1
        if is_open or len(self.criteria) > 1 or any(self.criteria.values()):
            raise ValueError(
                "only `jurybox build` builds several criteria. In plain dbt, pick one with `where`, as in "
                f"`where: {{{self.criterion or 'criterion'}: NAME}}`, and move its keys from `criteria` to the top"
            )
        return self

    @model_validator(mode="after")
    def _agree_with_each_other(self) -> Self:
        if not self.item or not self.judgments:
            raise ValueError("`judgments` and `item` cannot be empty")
        if self.correct and (self.label or self.gold or self.scale or self.gold_corrections):
            raise ValueError(
                "`correct` stands in place of `label`, `gold`, `scale` and `gold_corrections`. "
                "Keep one or the other"
            )
        if not self.correct and not self.label:
            raise ValueError(
                "name the column of answers with `label`, or a right/wrong column with `correct`"
            )
        golds = [name.lower() for name in self.columns("gold")]
        if len(set(golds)) < len(golds):
            raise ValueError("`gold` lists a column twice. List each once")
        if self.label and self.label.lower() in golds:
            raise ValueError("`label` and `gold` name the same column. Name two different ones")
        if set(golds) & set(map(str.lower, self.judge_columns)):
            raise ValueError("`judge_columns` lists the `gold` column. Remove it from the judges")
        for factor in self.baselines:
            if factor.lower() not in map(str.lower, self.factors):
                hint = did_you_mean(factor, self.factors)
                raise ValueError(f"`baselines` names `{factor}`, which is not a factor.{hint}")
        return self

    @model_validator(mode="after")
    def _combine_only_shapes_that_can(self) -> Self:
        prices_misses = self.catch or self.miss_cost or "max_miss_rate" in self.model_fields_set
        for refused, reason in (
            (
                self.correct and (self.raters or self.range or self.has_pairs or self.pass_at),
                "`raters`, `range`, `pass_at` and `order` need the answers themselves. "
                "Give `label` in place of `correct`",
            ),
            (
                self.correct and (self.system or self.label_probability),
                "`system` and `label_probability` correct judges' answers with people's labels. "
                "Give `label` and `gold` in place of `correct`, or name the systems under `judge`",
            ),
            (
                self.system and self.system.lower() in map(str.lower, (*self.judge, *self.factors)),
                "`system` names what produced an item, so add that column to `item` and "
                "remove it from `judge` and `factors`",
            ),
            (
                prices_misses
                and (self.correct or self.filing or (self.range and not self.pass_at)),
                "`catch`, `miss_cost` and `max_miss_rate` need judges that answer with labels. "
                "Give `label` and `gold` in place of `correct`, add `pass_at` to a `range`, or remove them",
            ),
            (
                self.reasoning and len(self.judge_columns) > 1,
                "`reasoning` is one judgment's explanation, so it needs a row for each judge. Remove it",
            ),
            (
                self.repeat
                and self.repeat.lower()
                in map(
                    str.lower, (*self.item, *self.factors, *self.slices, *self.columns("order"))
                ),
                "`repeat` tells apart the calls on one item, so remove that column from `item`, "
                "`factors`, `slices` and `order`",
            ),
            (
                self.repeat
                and len(self.judge) > 1
                and self.repeat.lower() in map(str.lower, self.judge),
                "`repeat` tells apart the calls of one judge, so remove that column from `judge`",
            ),
            (
                self.raters and self.gold,
                "with `raters` the gold comes from their rows. Remove `gold`",
            ),
            (
                self.raters and not self.judge,
                "with `raters`, `judge` must name the column that says who rated",
            ),
            (
                self.raters and self.judge_columns,
                "in a wide file, list the people's columns under `gold`, not `raters`",
            ),
            (
                self.range and self.range[0] >= self.range[1],
                "`range` is [low, high], with low below high",
            ),
            (
                self.range
                and (
                    self.scale
                    or self.ordered is not None
                    or self.label_separator
                    or self.difficulty
                ),
                "`range` stands in place of `scale`, `ordered`, `difficulty` and "
                "`label_separator`. Keep one or the other",
            ),
            (
                self.range and self.has_pairs,
                "`order` turns one side's label into the other's, which a number in a `range` is not. "
                "Remove one, or give the pair's verdict as a label",
            ),
            (
                self.has_pairs and not len(self.sides) == len(set(map(str.lower, self.sides))) == 2,
                "with `order` or `contestants`, list under `sides` the two labels that trade places, "
                "such as [A, B]",
            ),
            (
                not self.has_pairs and (self.sides or self.lengths),
                "`sides` and `lengths` describe pairs, and need `order` or `contestants`",
            ),
            (
                self.order_values
                and not (self.order and len(self.order_values) == len(set(self.order_values)) == 2),
                "`order_values` lists the two values of the `order` column, the original one first",
            ),
            (
                self.contestants and len(self.contestants) != 2,
                "`contestants` lists the two columns that name the systems, in the order of `sides`",
            ),
            (
                self.contestants and (self.order or self.system or not self.labels_as_shown),
                "`contestants` says who stood in each slot, so remove `order`, `system` and `labels_as_shown`",
            ),
            (self.has_pairs and self.ordered, "a pair's labels have no median. Remove `ordered`"),
            (
                self.order
                and self.order.lower()
                in map(str.lower, (*self.item, *self.factors, *self.judge, *self.slices)),
                "with `order` the item is the pair, so remove that column from `item`, "
                "`judge`, `factors` and `slices`",
            ),
            (
                self.lengths and len(self.lengths) != 2,
                "`lengths` lists two columns, in the order of `sides`",
            ),
        ):
            if refused:
                raise ValueError(reason)
        if self.range and self.pass_at and not self.range[0] < self.pass_number() <= self.range[1]:
            raise ValueError("`pass_at` must be a number inside `range`, above its low end")
        return self

    def pass_number(self) -> float:
        """Return `pass_at` as a number, or NaN."""
        try:
            return float(self.pass_at or "nan")
        except ValueError:
            return math.nan
