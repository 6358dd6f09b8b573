"""A program that prints a workbook's visible sheets as JSON: `workbook.py PATH MAX_CELLS`.

calamine allocates the whole rectangle between a sheet's farthest cells, up to some gigabytes.
One stray cell far from the table would take the bot down, were this not a process of its own.
"""

import json
import sys
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path
from typing import Any

import python_calamine as calamine

MAX_MEMORY = 2**30


def sheets(path: Path, max_cells: int) -> list[dict[str, Any]]:
    found = []
    with path.open("rb") as file:  # Given a file, calamine goes by its content and not its name.
        book = calamine.load_workbook(file)
    for entry in book.sheets_metadata:
        usual = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
        if (entry.typ, entry.visible) != usual:
            continue
        try:
            sheet = book.get_sheet_by_name(entry.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except calamine.MergedCellsNotSupported:  # ODS
            sheet, merged = book.get_sheet_by_name(entry.name, load_merged_cells=False), []
        bottom, right = sheet.end or (0, 0)
        if (max_cells := max_cells - (bottom + 1) * (right + 1)) < 0:
            raise OverflowError(
                f'sheet "{entry.name}" reaches row {bottom + 1}, column {right + 1}'
            )
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        cells = [list(map(_text, row)) for row in rows]
        found.append({"name": entry.name, "rows": cells, "merged": merged})
    return found


def _text(value: object) -> str:
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    return str(value).upper() if isinstance(value, bool) else str(value)


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        print(json.dumps({"sheets": sheets(Path(sys.argv[1]), int(sys.argv[2]))}))
    except OverflowError as error:
        print(json.dumps({"too_large": str(error)}))
    except calamine.PasswordError:
        print(json.dumps({"error": "it has a password"}))
    except calamine.CalamineError as error:
        print(json.dumps({"too_large" if "limit" in str(error) else "error": str(error)}))
