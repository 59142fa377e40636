"""A few awkward rows, saved as text or as a workbook."""

import csv
import io

import openpyxl

HEADER = ["item", "judge", "label", "gold"]
ROWS = [["007", "심판", "1", "2"], ["1.10", 'say "hi", twice', "", "1"], ["#3", "두\n줄", "2", "2"]]


def as_csv(rows=(HEADER, *ROWS), **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    workbook = openpyxl.Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()
