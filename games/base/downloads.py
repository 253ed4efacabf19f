"""Answers that the browser saves as a file."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.base.spreadsheets import Cell, write_csv, write_xlsx
from games.models import Club

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(content: bytes, kind: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)[:100] or 'atara'}.{suffix}") or ""
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def csv_download(rows: Iterable[Sequence[Cell]], name: str) -> HttpResponse:
    decimal_mark = get_format("DECIMAL_SEPARATOR", Club.current().language)
    return download(write_csv(rows, decimal_mark=decimal_mark), "text/csv; charset=utf-8", name, "csv")


def xlsx_download(rows: Iterable[Sequence[Cell]], name: str) -> HttpResponse:
    return download(write_xlsx(rows, title=slugify(name)[:31] or "atara"), XLSX, name, "xlsx")
