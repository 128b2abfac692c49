"""Reading the date of a game night."""

from gm_companion.model.names import brief, fold, read_number
from gm_companion.model.refusal import Refusal


def read_date(text: str) -> str:
    from calendar import monthrange

    pieces = fold(brief(text)).split("-")
    if len(pieces) != 3:
        raise Refusal(f'date must be a year, month and day, such as 1582-06-21, not "{brief(text)}".', field="date")
    try:
        year = read_number(pieces[0], "year", 1, 9999)
        month = read_number(pieces[1], "month", 1, 12)
        _, days_in_month = monthrange(year, month)
        day = read_number(pieces[2], "day", 1, days_in_month)
    except Refusal as refusal:
        raise Refusal(f"In that date, the {refusal}", field="date") from None
    return f"{year:04}-{month:02}-{day:02}"
