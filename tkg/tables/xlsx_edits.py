"""Changing some cells of an xlsx file. Saving with openpyxl would lose either every formula or every stored value."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import digits
from typing import Any
from xml.dom import minidom

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from tkg.tables.xlsx import escape_controls, open_archive, open_workbook, reporting_damage

Cells = Mapping[int, Mapping[int, str] | None]
"""New text, by row from 1 and by column from 0. None takes the row out."""

_CALCULATION_ORDER = "xl/calcChain.xml"
# What points at cells by their place, and would point at others if rows moved up.
_PLACED = re.compile(
    rb"<(\w+:)?(f|mergeCell|hyperlink|drawing|legacyDrawing|tablePart|conditionalFormatting|dataValidation)[\s>/]"
)
_ITS_ENTRY = re.compile(rb"<(\w+:)?(Override|Relationship)\b[^<>]{0,500}calcChain\.xml[^<>]{0,500}/>")


def with_cells(path: Path, sheets: Mapping[str, Cells]) -> bytes:
    """The workbook, with these cells as text. The other sheets, charts and styles are copied as they are."""
    workbook: Any = open_workbook(path)
    changed = {workbook[title]._worksheet_path: cells for title, cells in sheets.items() if cells}
    content = io.BytesIO()
    with open_archive(path) as old, reporting_damage(path), zipfile.ZipFile(content, "w") as new:
        parts = {name: _read_part(old, name) for name in old.namelist()}
        can_move = not any(_PLACED.search(part) for name, part in parts.items() if name.startswith("xl/worksheets/"))
        for name, part in parts.items():
            # Excel rebuilds its list of formulas, but calls the file damaged if the list names a cell that has none.
            if name == _CALCULATION_ORDER:
                continue
            if name in changed:
                part = _edited_sheet(part, changed[name], can_move)
            elif name == "xl/workbook.xml":
                part = _recalculating(part)
            elif name in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
                part = _ITS_ENTRY.sub(b"", part)
            new.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return stream.read(archive.getinfo(name).file_size)


def _recalculating(part: bytes) -> bytes:
    """A formula may depend on a cell that changed."""
    document = minidom.parseString(part)
    for settings in document.getElementsByTagNameNS("*", "calcPr"):
        settings.setAttribute("fullCalcOnLoad", "1")
    return document.toxml("utf-8")


def _edited_sheet(part: bytes, cells: Cells, can_move: bool) -> bytes:
    """A row that is taken out leaves an empty one, unless the rows below can move up."""
    document = minidom.parseString(part)
    table: Any = document.getElementsByTagNameNS("*", "sheetData")[0]
    lost: set[str] = set()
    line, taken_out, kept = 0, 0, []
    for row in _children(table, "row"):
        line = int(float(row.getAttribute("r") or line + 1))
        if (new := cells.get(line, {})) is None:
            lost.update(_shared_formulas(row))
            taken_out += can_move
            continue
        for position, text in new.items():
            cell = _cell(row, line, position + 1)
            lost.update(_shared_formulas(cell))
            _fill(cell, text)
        _number(row, line - taken_out)
        kept.append(row)
    table.childNodes[:] = kept  # removing them one by one would take quadratic time
    for formula in document.getElementsByTagNameNS("*", "f") if lost - {""} else ():
        if formula.hasAttribute("si") and formula.getAttribute("si") in lost:
            formula.parentNode.removeChild(formula)  # type: ignore[union-attr]  # it shared a replaced cell's formula
    return document.toxml("utf-8")


def _shared_formulas(node: Any) -> list[str]:
    return [formula.getAttribute("si") for formula in node.getElementsByTagNameNS("*", "f") if formula.firstChild]


def _number(row: Any, line: int) -> None:
    row.setAttribute("r", str(line))
    for cell in _children(row, "c"):
        if cell.hasAttribute("r"):
            cell.setAttribute("r", f"{cell.getAttribute('r').rstrip(digits)}{line}")


def _children(parent: Any, name: str) -> Iterator[Any]:
    return (node for node in parent.childNodes if node.localName == name)


def _element(parent: Any, name: str) -> Any:
    return parent.ownerDocument.createElementNS(
        parent.namespaceURI, f"{parent.prefix}:{name}" if parent.prefix else name
    )


def _cell(row: Any, line: int, wanted: int) -> Any:
    """An empty cell is not stored, and one with no address follows the one before it."""
    column, following = 0, None
    for cell in _children(row, "c"):
        column = coordinate_to_tuple(cell.getAttribute("r"))[1] if cell.hasAttribute("r") else column + 1
        if column == wanted:
            return cell
        if column > wanted:
            following = cell
            break
    cell = row.insertBefore(_element(row, "c"), following)
    cell.setAttribute("r", f"{get_column_letter(wanted)}{line}")
    return cell


def _fill(cell: Any, text: str) -> None:
    while cell.firstChild:
        cell.removeChild(cell.firstChild)
    for name in filter(cell.hasAttribute, ("t", "cm", "vm")):
        cell.removeAttribute(name)
    if text:
        cell.setAttribute("t", "inlineStr")
        words = cell.appendChild(_element(cell, "is")).appendChild(_element(cell, "t"))
        words.appendChild(cell.ownerDocument.createTextNode(escape_controls(text)))
