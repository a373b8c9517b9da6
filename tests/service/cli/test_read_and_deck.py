"""The two commands as a user runs them, with the shipped models."""

import json
from pathlib import Path

import pytest

from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from deckseer.recognizer.photos import load_photo
from deckseer.service.cli.main import main
from tests.recognizer.decks.props import encoded, photo, scan, write


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DECKSEER_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(arguments))
        printed = capsys.readouterr()
        return status, printed.out, printed.err

    return run


def test_a_folder_is_read_past_its_bad_files(run, tmp_path):
    files = {
        "1.jpg": b"",
        "塔.png": photo([("the-tower", 320, 240, 170, 300)]),
        "2.jpg": encoded(scan("death"))[:900],
        "notes.txt": "Not a picture",
        ".DS_Store": b"\0",
    }
    write(tmp_path / "in", files)
    status, out, err = run("read", "in", "gone.jpg", "--json", "--annotate", "in")
    [line] = map(json.loads, out.splitlines())
    assert status == 1
    assert [(each["id"], each["sure"], each["reversed"]) for each in line["cards"]] == [
        ("the-tower", True, True)
    ]
    assert [each.rsplit(": ", 1)[1] for each in err.splitlines()] == [
        "the file is empty",
        "the image is cut off or damaged",
        "no such file",
    ]
    assert load_photo(tmp_path / "in" / "塔-annotated.jpg").shape == (480, 640, 3)
    assert run("read", "in/塔.png", "in/.DS_Store") == (0, "in/塔.png: The Tower (reversed)\n", "")


def test_a_deck_is_read_from_when_it_is_added_until_it_is_removed(run, tmp_path):
    # Mirrored art is as strange to the recogniser as another deck's.
    def strange(card_id, degrees, length):
        return photo([(card_id, 320, 240, degrees, length)])[:, ::-1]

    def sure_names():
        return [
            each["id"] for each in json.loads(run("read", "table.jpg", "--json")[1])["cards"] if each["sure"]
        ]

    mirrored_scan = load_photo(RIDER_WAITE_SMITH.pictures["9-of-wands"])[:, ::-1]
    write(tmp_path, {"in/Cups01.jpg": strange("5-of-swords", 12, 380), "in/XVI.jpg": mirrored_scan})
    write(tmp_path, {"in/sun.jpg": b"", "table.jpg": strange("5-of-swords", -50, 260)})
    status, out, _ = run("deck", "add", "Mine", "in")
    assert status == 0
    assert "Enrolled 2 cards." in out
    assert "Not used: in/sun.jpg: the file is empty" in out
    assert "Missing 76 cards: the-fool, " in out
    assert load_photo(out.splitlines()[-1].split(": ", 1)[1]).shape[1] > 2000
    [described] = (tmp_path / "data").rglob("descriptors.npz")
    written = described.stat().st_mtime_ns
    assert "ace-of-cups" in sure_names()
    assert described.stat().st_mtime_ns == written
    assert "Mine: 2 cards" in run("deck", "list")[1]

    assert "Turned 1 card." in run("deck", "turn", "mine", "tower")[1]
    assert "Mine: 1 card" in run("deck", "remove", "mine", "--card", "16")[1]
    assert run("deck", "remove", "mine")[0] == 0
    assert "ace-of-cups" not in sure_names()


def test_wildcards_work_where_the_shell_leaves_them(run, tmp_path):
    write(tmp_path / "in", {"death.jpg": scan("death"), "sun.png": scan("the-sun")})
    assert run("read", "in/*.jpg")[1].startswith(f"{Path('in/death.jpg')}: ")
    assert run("deck", "add", "mine", "in/*.jpg")[1].startswith("Enrolled 1 card.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add", "mine", "nowhere"], "no such folder"),
        (["add", "../mine", "."], "slashes"),
        (["add", "mine", ".", "--from", "sun"], "--rows"),
        (["add", "mine", ".", "--numbering", "french"], "marseille"),
        (["remove", "mine"], "no deck named"),
    ],
)
def test_a_failure_is_one_line(run, arguments, cause):
    status, out, err = run("deck", *arguments)
    assert status != 0
    assert not out
    assert cause in err
    assert len(err.splitlines()) == 1
