import pytest

from fracas.model.errors import BadInput
from fracas.reading.text.spreadsheets import read_csv, table

ROSTER = "Name,Class,Level,HP,Weapon\nAda,fighter,3,20,long sword\nCol,thief,2,7,\n"
PARTY = [
    {"name": "Ada", "class": "fighter", "level": "3", "hp": "20", "weapon": "long sword"},
    {"name": "Col", "class": "thief", "level": "2", "hp": "7"},
]
SAVED_AS = {
    "plain": ROSTER,
    "byte-order mark": "\ufeff" + ROSTER,
    "windows": ROSTER.replace("\n", "\r\n"),
    "old mac": ROSTER.replace("\n", "\r"),
    "semicolons": ROSTER.replace(",", ";"),
    "tabs": ROSTER.replace(",", "\t"),
    "sep line": "sep=;\n" + ROSTER.replace(",", ";"),
    "spaces": ROSTER.replace(",", " , "),
    "synonyms": ROSTER.replace("Name,Class,Level,HP", "CHARACTER,class,Lvl,Hit Points"),
    "blank rows": ROSTER.replace("\n", "\n\n,,,,\n"),
    "title": "The Thursday party,,,,\nLevel,,,,\n\n" + ROSTER,
    "empty columns": ROSTER.replace("\n", ",,\n"),
    "total": ROSTER + "Total,,5,27,\n",
    "decimals": ROSTER.replace("20", "20.0"),
    "header twice": ROSTER.replace("Col", "Name,Class,Level,HP,Weapon\nCol"),
    "row numbers": "#,Name,Class,Level,HP,Weapon\n1,Ada,fighter,3,20,long sword\n2,Col,thief,2,7,\n",
    "bookkeeping": "Name,Player name,XP,Class,Level,Max HP,Weapon\nAda,Sam,4100,fighter,3,20,long sword\n"
    "Col,Kim,1300,thief,2,7,-\n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_it_is_the_same_party(form):
    assert [cells for _, cells in read_csv(SAVED_AS[form])] == PARTY


def test_rows_know_the_lines_they_start_on():
    assert [line for line, _ in read_csv('Party\n\nName,Notes\nAda,"two\nlines"\n\nCol,\n')] == [4, 7]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Name,HP,Max HP\nAda,12,20", {"hp": "12/20"}),
        ("Name,Player\nAda,Sam", {"player": "yes"}),
        ("Name,Player\nAda,no", {"player": "no"}),
        ("Name,HD\nAda,'1-1", {"hd": "1-1"}),
        ("Name,Level\nAda,1/1/1", {"level": "1/1/1"}),
        ("Name,No.\nAda,3", {"count": "3"}),
        ("Name,#AT,Damage\nAda,3,1-3/1-3/1-6", {"damage": "1-3/1-3/1-6"}),
        ("Name,#AT,Damage\nAda,2,1-6", {"damage": "1-6/1-6"}),
        ("Name,Attacks,Weapon\nAda,3/2,spear", {"rate": "3/2", "weapon": "spear"}),
        ("Name,Wepon\nAda,spear", {"Wepon": "spear"}),
    ],
)
def test_cells_are_read_by_what_they_mean(text, cells):
    assert read_csv(text) == [(2, {"name": "Ada", **cells})]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        *((f"Name,HD\nOrc,1\nGoblin,{date}", 3, "is a date") for date in ("1-Jan", "2024-01-01", "1/1/2024", "45292")),
        ("Name,Shield\nAda,#NAME?", 2, "the error #NAME?"),
        ("Name,Weapons\nAda,spear,dagger", 2, "column with no name"),
        ('Name,HP\nAda,"7\nCol,4\n', 2, "never closed"),
        ('Name,Notes\nAda,"tall\nCol,short', 2, "never closed"),
        ("Name,HP,Hit Points\nAda,7,7", 1, "Two columns both give 'hp'"),
        ("Ada,fighter,3", 1, "No row names the columns"),
        ("No.,Monster\n1,ogre\n2,wolf", 2, "count figures or number rows"),
        ("Monster,#AT\ntroll,3", 2, "need their damage"),
    ],
)
def test_a_spoilt_roster_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(BadInput) as refusal:
        read_csv(text)
    (problem,) = refusal.value.problems
    assert problem.line == line
    assert cause in problem.cause


def test_a_table_takes_any_known_columns():
    assert table("My arms\nNAME;Speed Factor;Hue\nkris;2;red", ["name", "speed_factor"]) == [
        (3, {"name": "kris", "speed_factor": "2", "Hue": "red"})
    ]
