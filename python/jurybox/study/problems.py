"""What to tell the user about each kind of problem that models/checks finds."""

from collections.abc import Mapping
from dataclasses import dataclass

_ERRORS = {
    "no_rows": ("there are no judgments", "Add rows below the header, or correct `where`."),
    "suspect_row": (
        "the row looks like a total or a note",
        "If it is not data, delete it or list its number under `skip_rows`, such as `skip_rows: [42]` "
        "or, for another file than the judgments, `skip_rows: {items: [42]}`. "
        "If every row is data, set `skip_rows: []`.",
    ),
    "stale_skip": (
        "`skip_rows` lists a row that may be data, as happens when a file has changed",
        "Correct the numbers. To skip the row anyway, list its first cell under `skip_check`.",
    ),
    "lookalike_names": (
        "two names are so alike that one may be a slip for the other",
        "Spell them alike in the files or, if they really differ, list both under `distinct_names`.",
    ),
    "float_id": (
        "two item ids differ only by `.0`",
        "Spell the id alike in every file or, if they are two items, list both under `distinct_names`.",
    ),
    "respelled_item": (
        "the items file spells the id another way, so the item would lose its columns there",
        "Spell it alike in both files or, if they are two items, list both under `distinct_names`.",
    ),
    "merged_gold": (
        "two golds are the same number, but may be different codes",
        "If they are one, map one to the other with `recode`. To compare labels verbatim, set "
        "`label_separator`.",
    ),
    "scores_as_labels": (
        "the answers or gold are scores with fractions, which would be matched exactly, as labels",
        "Give their limits as `range`, such as [1, 5]. If they only name classes, set `ordered: false`.",
    ),
    "blank_item": ("the item is blank", "Fill it in or delete the row."),
    "blank_judge": ("the judge is blank", "Fill it in or delete the row."),
    "blank_level": ("a factor's level is blank", "Give it a name, such as `none`."),
    "blank_cluster": (
        "the cluster is blank, or the item is missing from the items file",
        "Give every item a cluster; one that stands alone can use its own id.",
    ),
    "judge_called_jury": (
        "a judge is called `jury`, which is the results' name for all judges together",
        "Rename that judge.",
    ),
    "bad_weight": (
        "the weight is blank or not a number from 0 to 1,000,000",
        "Correct it, or remove `weight` from the study.",
    ),
    "ambiguous_number": (
        "the comma could mark decimals or thousands",
        "Write the number with a decimal point and no thousands mark.",
    ),
    "bad_time": (
        "the time is neither a date nor a number",
        "Write it as 2024-01-31 or 2024-01-31T09:30:00Z.",
    ),
    "conflicting_answers": (
        "one item, judge and condition has two different labels, weights, confidences or costs",
        "Add the column that tells them apart to `item`, `judge` or `factors`, or name it as `repeat` if the "
        "judge was asked again. If one replaces the other, name their time as `latest`, or keep one with `where`.",
    ),
    "conflicting_item": (
        "different items get the same id when their parts are joined by /",
        "Remove the / from the parts.",
    ),
    "conflicting_gold": ("one item has two golds", "Keep one gold for each item."),
    "conflicting_cluster": ("one item has two clusters", "Keep one cluster for each item."),
    "conflicting_system": (
        "one item has two systems",
        "Add the system's column to `item`, and name the shared part as `cluster`.",
    ),
    "conflicting_chance": (
        "one item has two probabilities of being labelled",
        "Keep one for each item.",
    ),
    "blank_system": (
        "the system is blank, or the item is missing from the items file",
        "Give every item a system.",
    ),
    "bad_chance": (
        "a labelled item's `label_probability` is not a number above 0 and at most 1",
        "Give the chance that it had of being picked for labelling.",
    ),
    "bad_round": (
        "`label_round` is not a number",
        "Restore the number that `jurybox sample` wrote.",
    ),
    "bad_origin": (
        "`label_origin` is not sample, queue, audit, review or correction",
        "Restore the word that jurybox wrote, or leave the cell blank.",
    ),
    "too_many_systems": (
        "there are too many systems",
        "Check that `system` names no id or free-text column.",
    ),
    "conflicting_signal": ("one item has two signals", "Keep one signal for each item."),
    "conflicting_time": ("one item has two times", "Keep one time for each item."),
    "conflicting_slice": (
        "one item has two values in a slice column",
        "A slice describes the item. List a column that varies within items under `factors`.",
    ),
    "off_scale_gold": (
        "the gold is not on the scale",
        "Correct it, add it to `scale`, or map it with `recode`.",
    ),
    "out_of_range_gold": (
        "the gold is not a number inside `range`",
        "Correct it, widen `range`, or map it with `recode`.",
    ),
    "conflicting_rating": (
        "one rater gave one item two ratings",
        "Name their time as `latest`, keep one with `where`, or add the column that tells the items apart "
        "to `item`.",
    ),
    "conflicting_length": (
        "one pair has two lengths for a side",
        "Give the lengths in the original order on every row.",
    ),
    "no_rater_rows": (
        "no answer to a judged item has the values that `raters` names",
        "Correct `raters`.",
    ),
    "bad_order": (
        "the order is blank or unknown",
        "Write it as original and swapped, 0 and 1, false and true, or AB and BA. For any other two "
        "values, list the original one and then the swapped one under `order_values`.",
    ),
    "unknown_side": (
        "`sides` does not name two labels of the scale",
        "Correct it, or add them to `scale`.",
    ),
    "neither_side": (
        "a label is neither one of `sides` nor a word for a tie, so it is not known who won",
        "Correct `sides`, or map the label with `recode` to a side, to tie or, if it is no vote, to ''.",
    ),
    "unknown_pass_mark": (
        "`pass_at` is not a label of the scale",
        "Name the lowest label that passes.",
    ),
    "unknown_catch_label": (
        "`catch` names a label that is not on the scale",
        "Spell it as gold does, or add it to `scale`. With `range`, the labels are fail and pass.",
    ),
    "catch_names_every_label": (
        "`catch` names every label, so nothing could be a miss or a false alarm",
        "Name only those that matter to catch, such as fail.",
    ),
    "unknown_corrected_item": (
        "the gold correction names no judged item",
        "Use the item_id that the `items` table shows.",
    ),
    "mismatched_id": (
        "`item_id` and `exact_id` name different items",
        "Restore the one that was changed, and check that no column was sorted on its own.",
    ),
    "ambiguous_id": (
        "the id may be what a spreadsheet made of another item's",
        "Say which is meant in a column `exact_id`, as `id:` and then the id, such as id:21.10.",
    ),
    "unknown_priced_judge": (
        "`prices` names a judge that is not in the data",
        "Spell it as the judgments do, or remove it.",
    ),
    "unpriced_judge": (
        "some judges have a cost and this one has none, so their prices cannot be compared",
        "Give it one under `prices`, or 0 if it is free.",
    ),
    "bad_price": (
        "a judge's price is not one number from 0 to 1,000,000",
        "Give the cost of one call, such as 0.002.",
    ),
    "unknown_baseline": (
        "`baselines` names a level that no row has",
        "Use one of the factor's levels.",
    ),
    "unknown_difficulty_label": (
        "`difficulty` names a label that is not on the scale",
        "Remove it, or add it to `scale`.",
    ),
    "unknown_order": (
        "`ordered` is true but the order of the labels is not known",
        "List the labels in order under `scale`.",
    ),
    "ambiguous_condition_name": (
        "two conditions have the same name",
        "Give each its own name in `condition_names`.",
    ),
    "repeated_label": (
        "`scale`, `difficulty` or `recode` lists one label twice",
        "List it once. To compare labels verbatim, set `label_separator`.",
    ),
    "too_many_conditions": (
        "the factors make too many conditions",
        "Check that `factors` names no id column.",
    ),
    "too_many_judges": ("there are too many judges", "Check that `judge` names no id column."),
    "too_many_comparisons": (
        "the judges times the pairs of conditions make too many comparisons",
        "Check that `factors` names no id column, or split the study.",
    ),
    "too_many_labels": (
        "the scale has too many labels",
        "Check that `gold` names no id column, or list the labels under `scale`.",
    ),
    "too_many_slice_values": (
        "a slice has too many values",
        "Check that `slices` names no id or free-text column.",
    ),
}

_FAILED = "It counts as wrong for its judge and as no vote in the jury."
_AMBIGUOUS = "the reply holds several different answers"
_UNMATCHED = "a person's label matches no judged item"
_WARNINGS = {
    "failed_call": ("the judge gave no answer", _FAILED),
    "estimated_weights": (
        "the labelled items are not like the rest, so each label's weight was estimated",
        "Every figure allows for that. If they were drawn with known chances, give those as `label_probability`.",
    ),
    "blank_answer": ("the answer is blank", _FAILED),
    "off_scale_answer": (
        "the answer is off the scale",
        f"{_FAILED} If it is a real answer, add it to `scale` or map it with `recode`.",
    ),
    "out_of_range_answer": (
        "the answer is not a number inside `range`",
        "It counts as failed, and the scores leave it out.",
    ),
    "bad_length": (
        "the length is blank or not a number",
        "The figures on length leave the pair out.",
    ),
    "self_battle": ("some battles set a system against itself", "The ratings leave them out."),
    "unknown_family": (
        "`families` has a name that is no judge or system of the study",
        "It is passed over. List each judge with its systems, spelled as in the files.",
    ),
    "shared_rater": (
        "one rater's name has different votes on one battle, so it is taken to stand for several people",
        "Each of its rows counts as a vote. If it is one person, name the time of a vote as `latest`.",
    ),
    "left_out_row": ("`skip_rows` says that the row is not data", "It is left out."),
    "repeated_row": ("the row repeats another exactly", "It counts once."),
    "repeated_item": ("the item is listed more than once", "It counts once."),
    "bad_confidence": (
        "the confidence is not a number from 0 to 1 or, like the rest of its column, from 0 to 100",
        "The vote counts, its confidence does not, and the item is never accepted automatically.",
    ),
    "bad_cost": ("the cost is not a number from 0 to 1,000,000", "Mean costs leave it out."),
    "bad_signal": ("the signal is not a number", "The signal tables leave the item out."),
    "blank_signal": ("the signal is blank", "The signal tables leave the item out."),
    "blank_time": ("the time is blank", "A cluster with no time counts as the earliest."),
    "unlisted_item": (
        "the item is missing from the items file",
        "Its columns from that file are blank. Check that both files spell ids alike.",
    ),
    "unknown_condition_name": (
        "`condition_names` names a condition that no row has",
        "Write it as `factor=level, factor=level`, in the order of `factors`.",
    ),
    "ambiguous_reply": (_AMBIGUOUS, "The last one counts."),
    "unmatched_label": (_UNMATCHED, "It is left out."),
    "conflicting_show": (
        "a column under `show` differs between the rows of an item",
        "Only the value that sorts first is shown. Keep under `show` what describes the item.",
    ),
}

_READ_THEM = (
    "If the judges answer in free text, say where the answer is with `extract` or `answer_field`. If they "
    "use other labels, list them under `scale` or map them with `recode`."
)
# Warnings that could change the conclusions.
_DOUBTS = {
    "ambiguous_replies": (
        f"{_AMBIGUOUS}, often enough to change a judge's figures",
        "The last one counts. Make `extract` match only the final answer or, for JSON, set `answer_field`.",
    ),
    "unused_mark": (
        "a column seems to mark these rows as failed or withdrawn, yet they count as answers",
        "Name it under `failed_when`, or leave the rows out with `where`. If it marks nothing of the kind, "
        "list it under `failed_when` with the values [].",
    ),
    "unmatched_labels": (
        f"{_UNMATCHED}, as a tenth of the labels or more do not",
        "They are left out. Check `item`, and that the ids are spelled alike. If each row names a pair's "
        "two systems, give their columns as `contestants`.",
    ),
    "unordered_scale": (
        "nothing says whether the labels have an order, so the jury takes the most votes and a near miss counts "
        "as any other",
        "List them in order under `scale` and set `ordered: true`, or set `ordered: false`.",
    ),
    "label_not_in_gold": (
        "judges often give a label that gold never has, so those answers are always wrong",
        "If gold spells it another way, map it with `recode`. "
        "If people could not choose it, take it out of the prompt.",
    ),
    "opposite_levels": (
        "two levels of a factor give opposite answers, so neither is simply the better prompt",
        "If the factor is the order of a pair, name it as `order`, with `order_values` and `sides`. "
        "If one prompt turns the scale round, turn its answers back in the file.",
    ),
    "criteria_disagree": (
        "the criteria disagree, so one recommendation for all of them misleads",
        "Add “criterion: COLUMN” to the study, and each gets its own.",
    ),
    "skipped_data": (
        "`skip_rows` leaves out a row that does not look like a total or a note",
        "If the file has changed, correct the numbers. If not, list the row's first cell under `skip_check`.",
    ),
    "unlabelled_stratum": (
        "some kind of item has no label, or next to none, so the figures cannot speak for that kind",
        "They describe only the other items, and no rule is certified. Label a draw from `jurybox sample`.",
    ),
    "bias_differs": (
        "a judge's bias differs between systems",
        "Compare systems by their corrected scores, which allow for that, and never by the judges' own.",
    ),
    "nothing_to_catch": (
        "`miss_cost` has no effect, since no label is rare enough to be caught by default",
        "Name the labels under `catch`, or remove `miss_cost`.",
    ),
    "nothing_to_score": (
        "the study names a `system`, but its labels are not numbers and none is known to be a pass",
        "Name the label that passes as `pass_at`.",
    ),
    "all_failed": (
        "no answer could be read as one of the labels, so nothing is recommended",
        _READ_THEM,
    ),
    "many_failed": (
        "many answers are blank or could not be read as one of the labels, and count as wrong",
        _READ_THEM,
    ),
    "unanswered_gold": (
        "a gold label is one that no judge ever gives, so those items are always wrong",
        "If the judges spell it another way, or it means that there is no gold, map it with `recode`.",
    ),
    "order_turned_wrongly": (
        "answers agree with gold in the original order but oppose it in the swapped one",
        "Check `labels_as_shown`: true if a label names the slot that the judge saw, false "
        "if it was turned back already. With `contestants`, a side in `gold_corrections` refers to the "
        "pair in alphabetical order, so give the winning system's name there.",
    ),
    "reversed_judge": (
        "a judge's answers run against gold, as if its scale were reversed",
        "Check which way round its prompt and its parser have the labels, and turn its answers back "
        "in the file. If every judge is reversed, check the gold instead.",
    ),
    "split_items": (
        "the judges were asked mostly different items, so the best one may only have had the easier ones",
        "Have every judge answer the same labelled items, which also shows whether a vote of them is better.",
    ),
    "split_prompts": (
        "the prompts were asked mostly different items, so the best one may only have had the easier ones",
        "Run every prompt on the same labelled items. If the factor is no prompt, list it under `slices` instead.",
    ),
    "better_pilot": (
        "one option did clearly better on the items that it was asked, but they are too few to recommend it alone",
        "Have it answer the other labelled items before you choose.",
    ),
    "order_as_factor": (
        "a factor looks like the order in which a pair was shown, which is no prompt to choose",
        "Name it as `order`, with the two labels under `sides`.",
    ),
    "guessed_scale": (
        "the scale is a guess, and the figures depend on it",
        "Confirm or correct it with `scale` and `ordered`.",
    ),
    "missing_mark": (
        "a gold that looks like a mark for a missing value was taken as no gold",
        "If it is a real label, list it under `scale`; if not, confirm that by mapping it to '' with `recode`.",
    ),
    "correct_never_varies": (
        "`correct` is the same in all of an item's answers, so it may be the gold",
        "If so, name it as `gold` and the judge's column as `label`.",
    ),
    "giant_cluster": (
        "one cluster holds over a third of the items",
        "The study then counts as only a few independent observations, so intervals are wide. "
        "Label items from other clusters, or check that `cluster` names the right column.",
    ),
}

_NOTICES = {
    "unwanted_row": ("`where` does not keep the row", "It is left out."),
    "earlier_row": ("a later row replaces it, by `latest`", "It is left out."),
    "inferred_recode": (
        "some labels were read as others",
        "List them under `scale` to keep them apart.",
    ),
    "confidence_out_of_100": ("the confidences run past 1", "They are read as out of 100."),
    "unjudged_item": ("no judge answered the item", "The results leave it out."),
    "corrected_gold": ("a gold correction applies", "The results use the corrected gold."),
    "renamed_slice": (
        "a slice has a name that the results already use",
        "It appears with `_slice` added.",
    ),
}


@dataclass(frozen=True)
class ProblemRule:
    severity: str
    rule: str
    cause: str
    fix: str
    is_doubt: bool


def is_error(rule: str) -> bool:
    return rule in _ERRORS


def error_message(rule: str, file: str, examples: Mapping[int, str]) -> str:
    """Word an error that is found before dbt runs. `examples` holds the text of its rows, by number."""
    cause, fix = _ERRORS[rule]
    texts = "; ".join(text[:120] for text in list(examples.values())[:8])
    rows = f"{'rows' if len(examples) > 1 else 'row'} {', '.join(map(str, examples))}"
    return f"{file}, {rows}: {cause} ({texts}). {fix}"


def problem_rules() -> list[ProblemRule]:
    """Return every rule. An error stops the build; the others are listed in `data_issues`."""
    return [
        ProblemRule(severity, rule, *wording, rule in _DOUBTS)
        for severity, rules in (
            ("error", _ERRORS),
            ("warning", _WARNINGS | _DOUBTS),
            ("info", _NOTICES),
        )
        for rule, wording in rules.items()
    ]
