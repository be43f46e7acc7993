"""Changing some cells of an xlsx file. Saving with openpyxl would lose either every formula or every stored value."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.dom import minidom

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from tkg.tables.xlsx import escape_controls, open_archive, open_workbook, reporting_damage

Cells = Mapping[int, Mapping[int, str]]
"""New text, by row from 1 and by column from 0."""

_CALCULATION_ORDER = "xl/calcChain.xml"
_ITS_ENTRY = re.compile(rb"<(\w+:)?(Override|Relationship)\b[^<>]{0,500}calcChain\.xml[^<>]{0,500}/>")


def with_cells(path: Path, sheets: Mapping[str, Cells]) -> bytes:
    """The workbook, with these cells as text. The other sheets, charts and styles are copied as they are."""
    workbook: Any = open_workbook(path)
    changed = {workbook[title]._worksheet_path: cells for title, cells in sheets.items() if cells}
    content = io.BytesIO()
    with open_archive(path) as old, reporting_damage(path), zipfile.ZipFile(content, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            # Excel rebuilds its list of formulas, but calls the file damaged if the list names a cell that has none.
            if name == _CALCULATION_ORDER:
                continue
            with old.open(name) as stream:
                part = stream.read(old.getinfo(name).file_size)
            if name in changed:
                part = _edited_sheet(part, changed[name])
            elif name == "xl/workbook.xml":
                part = _recalculating(part)
            elif name in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
                part = _ITS_ENTRY.sub(b"", part)
            new.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _recalculating(part: bytes) -> bytes:
    """A formula may depend on a cell that changed."""
    document = minidom.parseString(part)
    for settings in document.getElementsByTagNameNS("*", "calcPr"):
        settings.setAttribute("fullCalcOnLoad", "1")
    return document.toxml("utf-8")


def _edited_sheet(part: bytes, cells: Cells) -> bytes:
    document = minidom.parseString(part)
    lost: set[str] = set()
    line = 0
    for row in _children(document.getElementsByTagNameNS("*", "sheetData")[0], "row"):
        line = int(float(row.getAttribute("r") or line + 1))
        for position, text in cells.get(line, {}).items():
            cell = _cell(row, line, position + 1)
            lost.update(formula.getAttribute("si") for formula in _children(cell, "f") if formula.firstChild)
            _fill(cell, text)
    for formula in document.getElementsByTagNameNS("*", "f") if lost - {""} else ():
        if formula.hasAttribute("si") and formula.getAttribute("si") in lost:
            formula.parentNode.removeChild(formula)  # type: ignore[union-attr]  # it shared a replaced cell's formula
    return document.toxml("utf-8")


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
