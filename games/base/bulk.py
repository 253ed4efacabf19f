"""Thousands of plain rows at once. `bulk_create` and `bulk_update` spend ten times as long on model instances."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet

Rows = Sequence[Sequence[Any]]


def plain_rows(rows: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A `values_list` without Django's conversions: no JSON is read, and a time is in UTC but may not say so."""
    with connection.cursor() as cursor, suppress(EmptyResultSet):
        cursor.execute(*rows.query.sql_with_params())
        return list(cursor.fetchall())
    return []


def insert_rows(model: type[Model], names: Sequence[str], rows: Rows) -> None:
    """The values go to the database as they are: adapt a time first."""
    _run(f"INSERT INTO {_table(model)} ({', '.join(_columns(model, names))}) {_source(model, names)}", rows)


def insert_like(example: Model, names: Sequence[str], rows: Rows) -> None:
    """As `insert_rows`, with every other field as an unsaved example has it."""
    meta, given = example._meta, _fields(type(example), names)
    others = [field for field in meta.concrete_fields if field not in given and field is not meta.auto_field]
    shared = [field.get_db_prep_save(getattr(example, field.attname), connection) for field in others]
    insert_rows(type(example), [*names, *(field.name for field in others)], [(*row, *shared) for row in rows])


def insert_selected(model: type[Model], names: Sequence[str], rows: QuerySet[Any]) -> None:
    """Copies these fields from the rows of another table."""
    select, parameters = rows.values_list(*names).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_table(model)} ({', '.join(_columns(model, names))}) {select}", parameters)


def update_rows(model: type[Model], names: Sequence[str], keys: Sequence[str], rows: Rows) -> None:
    """Each row has the new values of `names`, and then the `keys` that find it."""
    table, every = _table(model), [*names, *keys]
    value, source = "%s", ""
    if connection.vendor == "postgresql":
        value, source = "given.{0}", f"FROM ({_source(model, every)}) AS given({', '.join(_columns(model, every))})"
    changes = ", ".join(f"{column} = {value.format(column)}" for column in _columns(model, names))
    found = " AND ".join(f"{table}.{column} = {value.format(column)}" for column in _columns(model, keys))
    _run(f"UPDATE {table} SET {changes} {source} WHERE {found}", rows)


def _run(sql: str, rows: Rows) -> None:
    """SQLite is quickest with one statement run for each row, and PostgreSQL with one array for each column."""
    if not rows:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(sql, [list(column) for column in zip(*rows, strict=True)])
        else:
            cursor.executemany(sql, rows)


def _source(model: type[Model], names: Sequence[str]) -> str:
    if connection.vendor == "postgresql":
        arrays = (f"%s::{field.cast_db_type(connection)}[]" for field in _fields(model, names))
        return f"SELECT * FROM unnest({', '.join(arrays)})"
    return f"VALUES ({', '.join(['%s'] * len(names))})"


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    return [connection.ops.quote_name(field.column) for field in _fields(model, names)]


def _fields(model: type[Model], names: Sequence[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]
