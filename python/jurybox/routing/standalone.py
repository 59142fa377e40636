"""A jurybox policy, for deciding one item at a time. It needs only Python 3.10's standard library.

`jurybox policy` writes this file with a study's data filled in. Call `decide({judge: answer})`.
Its steps are named after the SQL macros that `jurybox route` runs, and give the same results.
As there, weights and confidences are added as whole billionths, so a tie is exactly a tie.
"""

import json
import math
import numbers
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

Steps = list[tuple[str, Any]]
# A judge, and which of its calls this is, from 1.
Call = tuple[str, int]

# The study's data

# The judges to ask, in order, and the condition, such as a prompt, that they must answer under.
MEMBERS: list[str] = []
CONDITION: str | None = None
# How many times to ask each.
N_CALLS: int = 1
# How answers are read, how votes are counted and what is accepted.
RULE: dict[str, Any] = {}
# Each member's step and the weight of its vote.
SEATS: dict[str, tuple[int, float]] = {}
# Everyone whom the study knows. The answers of those who are not members are passed over.
JUDGES: list[str] = []
# The labels by their positions, which the tables below use.
LABELS: dict[int, str] = {}
RECODES: dict[str, str] = {}
ORDER_WORDS: dict[str, bool] = {}
# The log odds that each label starts from, and what a judge's answer adds to each.
STARTS: dict[int, float] = {}
WEIGHTS: dict[tuple[str, int], dict[int, float]] = {}
# By step and verdict, the scores and thresholds at which a cascade stops.
STOPS: dict[tuple[int, int], list[tuple[str, float]]] = {}
# By answer, whether its score or its confidence is cut, where, and the verdicts below and from there.
CUTS: dict[int, tuple[str, float, int, int]] = {}
# By verdict and tenth of support, how often such verdicts were right.
TRACK_RECORDS: dict[tuple[int, int], float] = {}
# From one stated confidence up to another, the factor on the odds of that record.
CONFIDENCES: list[tuple[float, float, float]] = []
# Each of RULE's `extract` patterns as the steps that `matched_answer` takes, and the text that it can start at.
PATTERNS: list[tuple[Steps, str]] = []
THINKING_OPENS: str = ""
THINKING_CLOSES: str = ""
NEGATION: str = ""

# Deciding

_BILLION = 10**9
# The position of a judge's verdict on a pair when its two answers disagree.
_SPLIT = 0


class Answer(NamedTuple):
    """A judge's answer. Its confidence and weight count only if the study had such columns."""

    label: object
    confidence: object = None
    weight: object = None


class Decision(dict[str, str | None]):
    """A dict whose four keys are also attributes."""

    @property
    def verdict(self) -> str | None:
        return self["verdict"]

    @property
    def route(self) -> str:
        return str(self["route"])

    @property
    def reason(self) -> str:
        return str(self["reason"])

    @property
    def next_judge(self) -> str | None:
        return self["next_judge"]


class Vote(NamedTuple):
    position: int | None
    weight: int
    confidence: int | None
    has_bad_confidence: bool
    is_unusable: bool
    lacks_an_order: bool = False
    number: float | None = None


class Count(NamedTuple):
    n_answers: int
    weight: int
    confidence: float | None


class Verdict(NamedTuple):
    position: int | None
    n_answers: int
    n_votes: int
    is_tie: bool
    scores: dict[str, float | None]


def decide(answers: Mapping[Any, object]) -> Decision:
    """Return the `verdict`, `route`, `reason` and `next_judge` for one item's answers, by judge.

    An answer is a text or a number, `(answer, confidence)`, or an `Answer`. A pair's is
    `{"original": answer, "swapped": answer}`. None is a failed answer. Leave out a judge that has
    not been asked. Where N_CALLS is more than 1, give a list of the judge's answers so far.
    """
    if RULE["policy"] == "constant":
        return _decision(min(STARTS, default=None), "no rule is certified")
    votes, unknown_judges = batch_answers(answers)
    verdict, obstacle = screened_verdict(votes)
    missing = [
        judge for judge in MEMBERS if (judge, N_CALLS) not in votes and obstacle == "missing judges"
    ]
    next_judge = missing[0] if missing and RULE["policy"] in ("cascade", "repeated_judge") else None
    if unknown_judges:
        barred_for = f"a judge that the study does not know: {min(unknown_judges)}"
    elif any(vote.is_unusable for vote in votes.values()):
        barred_for = "two different answers from one judge, or a weight that is no number"
    elif next_judge and N_CALLS > 1:
        barred_for = f"needs another call to {next_judge}"
    elif next_judge:
        barred_for = f"passed on to {next_judge}"
    elif missing:
        barred_for = f"missing judges: {', '.join(missing)}"
    elif obstacle:
        barred_for = obstacle
    elif not RULE["is_certified"]:
        barred_for = "no rule is certified"
    elif (score := named_score(verdict)) is None:
        barred_for = "no value for the certified score"
    elif not reaches(score, RULE["threshold"]):
        barred_for = "below the certified threshold"
    else:
        barred_for = None
    return _decision(verdict.position, barred_for, next_judge)


def _decision(
    position: int | None, barred_for: str | None, next_judge: str | None = None
) -> Decision:
    return Decision(
        verdict=None if position is None else LABELS[position],
        route="review" if barred_for else "accept",
        reason=barred_for or "meets the certified threshold",
        next_judge=next_judge,
    )


def screened_verdict(votes: Mapping[Call, Vote]) -> tuple[Verdict, str | None]:
    """Return the verdict of the step at which asking stops, and any obstacle to accepting it."""
    if not votes:
        return Verdict(None, 0, 0, False, {}), "missing judges"
    for step, members in _ASKED_BY_STEP.items():
        so_far = {call: cut_vote(votes[call]) for call in members if call in votes}
        verdict = policy_verdict(so_far, len(members))
        if verdict.position and verdict.n_votes >= RULE["quorum"]:
            stops = STOPS.get((step, verdict.position), [])
            if any(reaches(verdict.scores[score], threshold) for score, threshold in stops):
                break
    return verdict, obstacle_to(verdict, list(so_far.values()), len(members))


def cut_vote(vote: Vote) -> Vote:
    """An answer that lacks the measure on which it is cut fails."""
    if vote.position not in CUTS:
        return vote
    measure, cut_at, below, above = CUTS[vote.position]
    value = vote.number if measure == "score" else _mean([vote.confidence])
    if value is None:
        return vote._replace(position=None)
    position = above if reaches(value, cut_at) else below
    if position == vote.position or vote.confidence is None:
        return vote._replace(position=position)
    return vote._replace(position=position, confidence=_BILLION - vote.confidence)


def obstacle_to(verdict: Verdict, votes: Sequence[Vote], n_members: int) -> str | None:
    has_failed = verdict.n_votes < verdict.n_answers
    lacks_a_member = RULE["needs_every_member"] and verdict.n_answers < n_members
    # A cascade should not pay for more answers to an item that goes to review anyway.
    if lacks_a_member and not (RULE["is_learned"] and has_failed):
        return "missing judges"
    if has_failed:
        return "a failed answer"
    if RULE["needs_both_orders"] and any(vote.lacks_an_order for vote in votes):
        return "a missing or failed answer in one order"
    if verdict.is_tie:
        return "a tie"
    if verdict.n_votes < min(RULE["quorum"], n_members):
        return "too few answers"
    if verdict.position is None:
        return "no vote has any weight"
    if any(vote.has_bad_confidence for vote in votes):
        return "a confidence that is not from 0 to 1"
    return None


def named_score(verdict: Verdict) -> float | None:
    if RULE["score"] == "track_record":
        return track_score(verdict)
    score = verdict.scores.get(RULE["score"])
    if RULE["score"] == "probability" and score is not None and (record := track_record(verdict)):
        # With labels to catch, the record takes the price of a miss out of the odds.
        return rounded(record * score / (record * score + (1 - record) * (1 - score)))
    return score


def track_record(verdict: Verdict) -> float | None:
    bucket = min(math.floor((verdict.scores["support"] or 0) * 10 + 1e-9), 9)
    return TRACK_RECORDS.get((verdict.position or 0, bucket))


def track_score(verdict: Verdict) -> float | None:
    record = track_record(verdict)
    if record is None or not CONFIDENCES:
        return record
    confidence = verdict.scores["confidence"]
    for low, high, factor in CONFIDENCES:
        if confidence is not None and low <= confidence < high:
            return rounded(record * factor / (record * factor + 1 - record))
    return None


def reaches(score: float | None, threshold: float | None) -> bool:
    return score is not None and threshold is not None and score + 1e-11 >= threshold


def rounded(score: float) -> float:
    return math.floor(score * 1e12 + 0.5) / 1e12


# From votes to a verdict


def policy_verdict(votes: Mapping[Call, Vote], n_members: int) -> Verdict:
    counts = vote_counts(votes)
    if RULE["is_learned"]:
        counts = odds_of_learned(counts)
    n_votes = sum(count.n_answers for count in counts.values())
    n_answers = n_votes + sum(vote.position is None for vote in votes.values())
    leading = leaders(counts)
    is_tie = len(leading) > 1 or (not leading and _SPLIT in counts)
    # A panel smaller than the quorum needs all its members.
    has_quorum = n_votes >= min(RULE["quorum"], n_members)
    if not leading or not has_quorum or (is_tie and RULE["ties"] == "abstain"):
        return Verdict(None, n_answers, n_votes, is_tie, {})
    position = max(leading) if RULE["ties"] == "higher" else min(leading)
    return Verdict(position, n_answers, n_votes, is_tie, scores_of(position, counts))


def vote_counts(votes: Mapping[Call, Vote]) -> dict[int, Count]:
    """An answer that has no entry in WEIGHTS backs its own label alone, by its judge's weight."""
    weights: dict[int, int] = defaultdict(int)
    confidences: dict[int, list[int | None]] = defaultdict(list)
    for (judge, _), vote in votes.items():
        if vote.position is not None:
            confidences[vote.position].append(vote.confidence)
            backed = WEIGHTS.get((judge, vote.position)) or {vote.position: SEATS[judge][1]}
            for position, factor in backed.items():
                size = (vote.weight * round(abs(factor) * 1e6) + 500_000) // 1_000_000
                weights[position] += size if factor > 0 else -size
    return {
        position: Count(len(confidences[position]), weight, _mean(confidences[position]))
        for position, weight in weights.items()
    }


def odds_of_learned(counts: Mapping[int, Count]) -> dict[int, Count]:
    """As odds against the likeliest label, a label's share is its probability."""
    log_odds = {
        position: count.weight + round(STARTS[position] * _BILLION)
        for position, count in counts.items()
        if position in STARTS
    }
    top = max(log_odds.values(), default=0)
    odds = {each: _billionths(math.exp((log_odds[each] - top) / _BILLION)) for each in log_odds}
    return {
        position: Count(count.n_answers, odds.get(position, 0), count.confidence)
        for position, count in counts.items()
    }


def leaders(counts: Mapping[int, Count]) -> list[int]:
    """Return the weighted medians on an ordered scale, and the heaviest labels otherwise."""
    takes_median = RULE["is_ordered"] and not RULE["is_learned"]
    total, heaviest = sum(count.weight for count in counts.values()), _heaviest(counts)
    found, so_far = [], 0
    for position, (_, weight, _) in sorted(counts.items()):
        so_far += weight
        leads = 2 * (so_far - weight) <= total <= 2 * so_far if takes_median else weight == heaviest
        if leads and weight and position != _SPLIT:
            found.append(position)
    return found


def scores_of(position: int, counts: Mapping[int, Count]) -> dict[str, float | None]:
    weights, heaviest = [count.weight for count in counts.values()], _heaviest(counts)
    lighter = [weight for weight in weights if weight < heaviest]
    second = heaviest if len(weights) - len(lighter) > 1 else max(lighter, default=0)
    _, weight, confidence = counts[position]
    top, total = weight / _BILLION, sum(weights) / _BILLION
    return {
        "margin": rounded((top - second / _BILLION) / top) if weight == heaviest else 0,
        "share": rounded(top / total),
        "support": rounded(top / (total + 1)),
        "probability": rounded(top / total) if RULE["is_learned"] else None,
        "confidence": None if confidence is None else rounded(confidence),
    }


def _heaviest(counts: Mapping[int, Count]) -> int:
    return max((counts[position].weight for position in counts if position != _SPLIT), default=0)


def _mean(amounts: Iterable[int | None]) -> float | None:
    given = [amount for amount in amounts if amount is not None]
    return sum(given) / _BILLION / len(given) if given else None


def _billionths(number: float) -> int:
    return math.floor(number * _BILLION + 0.5)


# From answers to votes


def batch_answers(answers: Mapping[Any, object]) -> tuple[dict[Call, Vote], list[str]]:
    """Return the members' votes, and the judges that the study does not know."""
    readings: dict[Call, dict[bool | None, set[Vote]]] = {}
    unknown_judges = []
    for name, given in answers.items():
        text = clean_text(name)
        judge = _JUDGES_BY_FORM.get(name_form(text or ""))
        if N_CALLS > 1 and judge in SEATS and not isinstance(given, list):
            raise TypeError(
                f"The policy takes {N_CALLS} calls, so give {name!r} a list of answers."
            )
        calls = given if RULE["has_repeats"] and isinstance(given, list) else [given]
        # Each order of a pair is counted apart.
        places: dict[bool | None, int] = {}
        for each in calls:
            asked = _by_order(name, each)
            places |= {order: places.get(order, 0) + 1 for order, _ in asked}
            for is_swapped, answer in asked:
                if judge is None:
                    unknown_judges.append(text or "(blank)")
                elif judge in SEATS and (place := places[is_swapped]) <= N_CALLS:
                    found = readings.setdefault((judge, place), {}).setdefault(is_swapped, set())
                    found.update(_readings(answer, is_swapped))
    votes = {}
    for call, orders in readings.items():
        checked = [_checked(found, is_swapped) for is_swapped, found in orders.items()]
        vote = combined_orders(checked) if ORDER_WORDS else checked[0]
        votes[call] = vote._replace(position=None) if vote.is_unusable else vote
    return votes, unknown_judges


def _by_order(judge: object, given: object) -> list[tuple[bool | None, object]]:
    if not ORDER_WORDS:
        return [(False, given)]
    if given is None:
        return [(None, None)]
    if not isinstance(given, Mapping):
        raise TypeError(f'The items are pairs, so give {judge!r} {{"original": …, "swapped": …}}.')
    return [(ORDER_WORDS.get(name_form(clean_text(key) or "")), given[key]) for key in given]


def _readings(given: object, is_swapped: bool | None) -> Iterator[Vote]:
    answer = Answer(*given) if isinstance(given, tuple) else Answer(given)
    weight = to_amount(clean_text(answer.weight)) if RULE["has_weight"] else _BILLION
    stated = clean_text(answer.confidence) if RULE["has_confidence"] else None
    confidence = to_confidence(stated) if stated else None
    is_bad = stated is not None and confidence is None
    positions, number = scale_places(reply_answer(answer.label))
    for position in positions:
        is_unusable = weight is None and position is not None
        vote = Vote(turned_back(position, is_swapped), weight or 0, confidence, is_bad, is_unusable)
        # Two scores on one side of the pass mark are one answer, unless scores are cut.
        yield vote._replace(number=number) if _CUTS_SCORES else vote


def _checked(readings: set[Vote], is_swapped: bool | None) -> Vote:
    """An exact duplicate counts once. An answer in an unknown order cannot be turned back, so it fails."""
    vote = next(iter(readings))
    if len(readings) > 1:
        return Vote(None, 0, None, False, is_unusable=True)
    return vote._replace(position=None) if is_swapped is None else vote


def turned_back(position: int | None, is_swapped: bool | None) -> int | None:
    sides: tuple[int, int] = (RULE["side_a"], RULE["side_b"])
    if is_swapped and RULE["labels_as_shown"] and position is not None and position in sides:
        return sum(sides) - position
    return position


def combined_orders(orders: Sequence[Vote]) -> Vote:
    """The weight is what the two answers would add to the lead as half a vote each."""
    valid = [vote for vote in orders if vote.position is not None]
    positions = [vote.position for vote in valid]
    net_for_a = positions.count(RULE["side_a"]) - positions.count(RULE["side_b"])
    if net_for_a:
        position = RULE["side_a"] if net_for_a > 0 else RULE["side_b"]
    else:
        position = _SPLIT if len(set(positions)) > 1 else next(iter(positions), None)
    weight = (_mean(vote.weight for vote in valid) or 0) * (abs(net_for_a) or len(valid)) / 2
    confidence = _mean(vote.confidence for vote in valid)
    return Vote(
        position,
        _billionths(weight),
        None if confidence is None else _billionths(confidence),
        has_bad_confidence=any(vote.has_bad_confidence for vote in orders),
        is_unusable=any(vote.is_unusable for vote in orders),
        lacks_an_order=len(valid) < 2,
    )


def scale_places(text: str | None) -> tuple[Sequence[int | None], float | None]:
    """Return the positions of the labels that a text spells, or None alone, and its number if it is a score."""
    if text is None:
        return [None], None
    form, number = label_form(text), None
    if form in _RECODES_BY_FORM:
        if not (text := _RECODES_BY_FORM[form]):
            return [None], None
        form = label_form(text)
    if RULE["range_low"] is not None:
        number = to_number(text)
        if number is None or not RULE["range_low"] <= number <= RULE["range_high"]:
            return [None], None
        form = "pass" if number >= RULE["pass_number"] else "fail"
    return _POSITIONS_BY_FORM.get(form) or [None], number


# Reading text

_PLAIN_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)} | {0x2212: "-"}
_NUMBER = re.compile(r"[+-]?([0-9]{1,99}([.,][0-9]*)?|[.,][0-9]+)([eE](-[0-9]+|[+]?[0-9]{1,2}))?")
_EXPONENT = re.compile(r"-?[0-9]([.,][0-9]+)?[eE][+]0?[0-9]")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
_WHOLE = re.compile(r"(-?[0-9]+)[.,]0+")
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,[0-9]+")
_TRAILING_ZEROS = re.compile(r"-?(([0-9]+[.]|0,)[0-9]*[1-9]0+|[0-9]+,[1-9]0)")


def spelled(value: object) -> str:
    """Return a value as a CSV file would hold it."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, float | Decimal | numbers.Real):
        text = "" if math.isnan(value) else format(Decimal(str(value)), "f")
        return text.rstrip("0").removesuffix(".") if "." in text else text
    if isinstance(value, Iterable):
        kind = type(value).__name__
        raise TypeError(f"An answer is a text, a number or (answer, confidence), not a {kind}.")
    return str(value)


def clean_text(value: object) -> str | None:
    return spelled(value).strip(" \t\r\n\u00a0\u3000") or None


def name_form(text: str) -> str:
    # Python lowers the dotted I and the sigma by their context, and DuckDB does not.
    text = unicodedata.normalize("NFC", text)
    return text.replace("\u0130", "i").replace("\u03a3", "\u03c3").lower()


def level_form(text: str) -> str:
    text = text.translate(_PLAIN_DIGITS)
    if _EXPONENT.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    if _THOUSANDS.fullmatch(text):
        return text.replace(",", "")
    if whole := _WHOLE.fullmatch(text):
        return whole[1]
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else name_form(text)


def label_form(text: str) -> str:
    if RULE["label_separator"] is not None:
        return unicodedata.normalize("NFC", text)
    if _TRAILING_ZEROS.fullmatch(text):
        return text.replace(",", ".").rstrip("0")
    return level_form(text)


def to_number(text: str | None) -> float | None:
    return float(text.replace(",", ".")) if text and _NUMBER.fullmatch(text) else None


def to_amount(text: str | None) -> int | None:
    number = to_number(text)
    return _billionths(number) if number is not None and 0 <= number <= 1_000_000 else None


def to_confidence(text: str) -> int | None:
    number = to_number(text.rstrip("% "))
    unit = 100 if text.endswith("%") else RULE["confidence_unit"]
    if number is None or unit is None or not 0 <= number <= unit:
        return None
    return _billionths(number / unit)


# Reading a reply

_JSON_START, _OBJECT_START = re.compile(r'\{[\t\n\f\r ]*"'), re.compile(r'\{ *"')
_FENCE_START, _FENCE_END = re.compile(r"```[A-Za-z]* *\{"), re.compile(r"\} *```")


def reply_answer(reply: object) -> str | None:
    """Return the last answer in a reply, or None if it has failed."""
    text = without_thinking(clean_text(reply))
    if text and RULE["answer_field"] and _JSON_START.search(text):
        text = field_value(text)
    found = (matched_answer(text, *pattern) for pattern in _PATTERNS) if text else ()
    return next(filter(None, found), text)


def without_thinking(text: str | None) -> str | None:
    if not text or ("<" not in text and "THINK]" not in text):
        return text
    # Up to the last closing tag every opening one finds its end, so this takes one pass.
    end = max((tag.end() for tag in re.finditer(THINKING_CLOSES, text)), default=0)
    head = re.sub(f"(?s){THINKING_OPENS}.*?{THINKING_CLOSES}", " ", text[:end])
    said = clean_text(re.split(THINKING_CLOSES, head)[-1] + text[end:])
    if not said or re.search(f"(?m)^ *{THINKING_OPENS}", said):
        return None
    return text if RULE["keeps_thinking"] else said


def field_value(reply: str) -> str | None:
    mended = re.sub(r", *([}\]])", r"\1", re.sub(r"[\x00-\x1f]", " ", reply))
    start, place = _OBJECT_START.search(mended), 0
    objects = [mended[start.start() : mended.rfind("}") + 1]] if start else []
    while (start := _FENCE_START.search(mended, place)) and (
        end := _FENCE_END.search(mended, start.end())
    ):
        objects.append(mended[start.end() - 1 : end.start() + 1])
        place = end.end()
    for text in reversed(objects):
        value = _at(text, RULE["answer_field"])
        value = _at(name_form(text), name_form(RULE["answer_field"])) if value is None else value
        if found := clean_text(value):
            return found
    return None


def _at(text: str, field: str) -> str | None:
    """As in DuckDB, the first of two equal keys counts, and half of a surrogate pair is no JSON."""

    def first_of_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return dict(pairs) | dict(reversed(pairs))

    try:
        value = json.loads(text, object_pairs_hook=first_of_each)
        json.dumps(value, ensure_ascii=False).encode()
        for key in field.split("."):
            value = value[int(key) if isinstance(value, list) else key]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    is_plain = value is None or isinstance(value, str)
    return value if is_plain else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def matched_answer(text: str, steps: Steps, can_start: re.Pattern[str]) -> str | None:
    """Return the first group of a pattern's last match, with any negation that stands before it.

    Like RE2, and unlike `re`, this never takes a step twice at one place, so no text can hang it.
    """
    text = unicodedata.normalize("NFC", text.translate({1: " ", 2: " "}))
    tried: dict[int, set[int]] = defaultdict(set)
    group, starts, last_end, place = None, [0, 0], None, 0
    while place <= len(text) and (start := can_start.search(text, place)):
        place = start.start()
        end, found = _match_at(text, steps, place, tried)
        tried.pop(place, None)
        if end is not None:
            # An empty match that touches the one before is none.
            if end != last_end:
                group, starts, last_end = found, [starts[1], place], end
            tried.pop(end, None)
        place = max(end or 0, place + 1)
    if not (answer := clean_text(group)):
        return None
    if not (reversal := _NEGATION.search(text[starts[0] : text.find(answer, starts[1])][-80:])):
        return answer
    return (reversal[2] or f"not{reversal[1] or ''} ") + answer


def _match_at(
    text: str, steps: Steps, start: int, tried: dict[int, set[int]]
) -> tuple[int | None, str | None]:
    pending = [(0, start, 0, 0)]
    while pending:
        step, place, opened, closed = pending.pop()
        if step == len(steps):
            return place, text[opened:closed]
        if step in tried[place]:
            continue
        tried[place].add(step)
        kind, detail = steps[step]
        if kind == "try":
            pending += [(step + jump, place, opened, closed) for jump in reversed(detail)]
        elif kind == "open":
            pending.append((step + 1, place, place, closed))
        elif kind == "close":
            pending.append((step + 1, place, opened, place))
        elif match := _TESTS[detail].match(text, place):
            pending.append((step + 1, match.end(), opened, closed))
    return None, None


# Look-ups, made once

_CUTS_SCORES = any(measure == "score" for measure, *_ in CUTS.values())
_NEGATION = re.compile(NEGATION, re.ASCII)
_PATTERNS = [(steps, re.compile(start)) for steps, start in PATTERNS]
_TESTS = {
    detail: re.compile(detail) for steps, _ in PATTERNS for kind, detail in steps if kind == "match"
}
_JUDGES_BY_FORM = {name_form(judge): judge for judge in JUDGES}
_RECODES_BY_FORM = {label_form(text): label for text, label in RECODES.items()}
_POSITIONS_BY_FORM: dict[str, list[int]] = {}
for _position, _label in LABELS.items():
    _POSITIONS_BY_FORM.setdefault(label_form(_label), []).append(_position)
_ASKED_BY_STEP = {
    last: [
        (judge, 1 + place)
        for judge, (step, _) in SEATS.items()
        if step <= last
        for place in range(N_CALLS)
    ]
    for last in sorted({step for step, _ in SEATS.values()})
}
