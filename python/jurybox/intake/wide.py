"""Files with a column for each judge."""

from collections.abc import Collection, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from jurybox.intake.sheet import Sheet, column_form, missing_column
from jurybox.study.keys import Study


def lengthened(sheet: Sheet, study: Study, optional: Collection[str] = ()) -> Sheet:
    """Return `sheet` with a row for each judge, under the study's names for judge and answer.

    The `optional` judges were not asked where their cell is blank or their column is missing.
    """
    judges = {
        name: position for name in study.judge_columns if (position := sheet.find(name)) is not None
    }
    for name in study.judge_columns:
        if name not in judges and name not in optional:
            raise missing_column([sheet], name, "judge_columns")
    made = [study.judge[0], *study.columns("label"), *study.columns("correct")]
    kept = ["" if column_form(name) in map(column_form, made) else name for name in sheet.header]
    judge_position, answer_position = len(kept), len(kept) + 1

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        needed = sorted({*positions, *judges.values()} - {judge_position, answer_position})
        for numbers, *arrays in sheet.read(needed):
            columns = dict(zip(needed, arrays, strict=True))
            for name, position in judges.items():
                answers = columns[position]
                columns |= {judge_position: pa.repeat(name, len(numbers)), answer_position: answers}
                batch = [numbers, *(columns[wanted] for wanted in positions)]
                if study.skip_blanks or name in optional:
                    was_asked = pc.not_equal(pc.utf8_trim_whitespace(answers), "")
                    batch = [array.filter(was_asked) for array in batch]
                yield batch

    return Sheet(sheet.path, [*kept, *made], read, sheet.left_out)
