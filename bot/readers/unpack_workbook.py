"""A program of its own: a workbook on standard input, and a line of JSON for each sheet on standard output.

The library lays a sheet out in full, empty cells and all, and aborts its process when memory runs out. A file of two
kilobytes can ask for gigabytes. So it runs here, under a cap, and imports nothing of the bot's.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from datetime import timedelta

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 128 * 1024 * 1024
MOST_CELLS = 1_000_000  # from A1 to the last that holds anything, in all sheets together
UNREADABLE = 3
TOO_LARGE = 4


def _ods_percentage(tag: re.Match[bytes]) -> bytes:
    text = re.sub(rb'office:value="([^"]*)"', lambda n: b'office:string-value="%g%%"' % (100 * float(n[1])), tag[0])
    return text.replace(b'"percentage"', b'"string"')


def _as_shown(name: str, part: bytes) -> bytes:
    """The library gives 100% as 1 and #REF! as nothing. Recast, they reach us as what the spreadsheet shows."""
    if name == "xl/styles.xml":  # of the number formats it tells only times apart, so percentages pose as those
        part = re.sub(rb'numFmtId="(?:9|10)"', b'numFmtId="46"', part)
        return re.sub(rb'formatCode="[0#.,]+(?:\\? )?%[^"]*"', b'formatCode="[h]:mm"', part)
    if name == "content.xml":
        return re.sub(rb'<[^<>]*office:value-type="percentage"[^<>]*>', _ods_percentage, part)
    return part.replace(b' t="e"', b' t="str"')


def _repacked(data: bytes, most_bytes: int) -> io.BytesIO:
    """Without pictures. zipfile never unpacks more than a part declares, so the declared sizes bound it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as target:
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels", "mimetype"))]
        if sum(part.file_size for part in parts) > most_bytes:
            sys.exit(TOO_LARGE)
        for part in parts:
            with source.open(part) as stream:
                target.writestr(part.filename, _as_shown(part.filename, stream.read(part.file_size)))
    packed.seek(0)
    return packed


def _text(value: object) -> str:
    if isinstance(value, timedelta):
        return f"{round(100 * value / timedelta(days=1), 4):g}%"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _print_sheets(book: CalamineWorkbook, most_bytes: int) -> None:
    cells = 0
    printed = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MOST_CELLS:
            sys.exit(1)
        rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
        line = json.dumps([about.name, [(n, list(map(_text, row))) for n, row in rows if row.count("") < len(row)]])
        printed += len(line)
        if printed > most_bytes:
            sys.exit(TOO_LARGE)
        print(line, flush=True)


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError):  # a lower cap is in force, or the system has none
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    most_bytes = int(sys.argv[1])
    try:
        book = CalamineWorkbook.from_filelike(_repacked(sys.stdin.buffer.read(), most_bytes))
    except Exception:
        sys.exit(UNREADABLE)
    _print_sheets(book, most_bytes)


if __name__ == "__main__":
    main()
