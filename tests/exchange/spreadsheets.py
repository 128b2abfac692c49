"""Rosters as files."""

import io
from pathlib import Path

import openpyxl
from odf import opendocument, table, text


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(repeat=1, **sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow(numberrowsrepeated=repeat))
            for value in row:
                kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := table.TableCell(**kind if value != "" else {}))
                cell.addElement(text.P(text=str(value)))
        # As LibreOffice pads a sheet.
        sheet.addElement(line := table.TableRow(numberrowsrepeated=1_000_000))
        line.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    book.write(data := io.BytesIO())
    return data.getvalue()


def saved(data, name="roster.csv"):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return f"import {name}"
