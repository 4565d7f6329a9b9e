import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.commands import complaints, run, run_cold
from tests.support.forking import run_forked
from tests.support.pdfs import page_texts, text_of

pytestmark = pytest.mark.slow

STARTER = ("--game", "starter")


@pytest.mark.parametrize(
    "line", ["book", "sheet --paper A4", "pregens --seed 7", "screen", "cards", "booklet", "pack --seed 7"]
)
def test_each_command_prints_the_paths_that_it_wrote(line):
    command, *options = line.split()
    result = run(command, *STARTER, "--out", "out put", *options)
    written = {str(path) for path in Path("out put", "starter").glob("[!.]*") if path.is_file()}
    assert (result.exit_code, complaints(result.stderr)) == (0, "")
    assert {Path(path).name for path in written} == {f"{command}.pdf", f"{command}.html"} - {
        "booklet.html",
        "pack.html",
    }
    assert written <= set(result.stdout.splitlines())


def test_a_run_without_a_seed_is_new_and_says_its_seed():
    seeds = [re.search(r"Seed (\d+)", run("pregens", *STARTER, "--count", 2).stdout)[1] for _ in range(2)]
    assert seeds[0] != seeds[1]
    assert f"Seed {seeds[1]} · No. 2" in text_of("build/starter/pregens.pdf")


def test_pregens_take_wishes_and_can_go_without_a_roster():
    run("pregens", "--count", 2, "--with", "shapeshift", "--name", "Ada Quill", "--no-roster", "--variant", "sturdy")
    pages = page_texts("build/frontier/pregens.pdf")
    assert [("Shapeshift" in page, "Ada Quill" in page, "sturdy" in page) for page in pages] == [
        (True, True, True),
        (True, False, True),
    ]


def test_a_printed_pregen_can_be_kept_and_printed_again():
    run("pregens", "--seed", 7, "--count", 3, "--level", 4)
    assert run("keep", 7, 3).exit_code == 0
    assert run("sheet", *Path("characters").iterdir()).exit_code == 0
    [sheet] = Path("build/frontier").glob("sheet-*.pdf")
    assert page_texts(sheet)[0] == page_texts("build/frontier/pregens.pdf")[2]


def test_saved_characters_do_not_replace_the_blank_sheet():
    for name in ("Ada Quill", "bo"):
        run("roll", *STARTER, "--name", name.title(), "--save", f"{name}.yaml")
    for files in ([], ["Ada Quill.yaml"], ["Ada Quill.yaml", "bo.yaml"]):
        assert run("sheet", *STARTER, *files).exit_code == 0
    found = {path.name: text_of(path).count("Ada Quill") > 0 for path in Path("build/starter").glob("*.pdf")}
    assert found == {"sheet.pdf": False, "sheet-ada-quill.pdf": True, "sheet-party.pdf": True}


@pytest.mark.parametrize("arguments", [("pregens", "--count", 20), ("pack", "--players", 2)])
def test_worker_processes_give_the_bytes_of_one_engine_and_leave_no_temporary_fonts(arguments, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    line = (*arguments, *STARTER, "--seed", 7, "--out")
    result = run_cold(*line, "cold", env=os.environ | {"TMPDIR": str(temporary)})
    assert (result.returncode, complaints(result.stderr)) == (0, "")
    assert not list(temporary.glob("weasyprint*"))
    assert run(*line, "here").exit_code == 0
    cold, here = (Path(out, "starter", f"{arguments[0]}.pdf") for out in ("cold", "here"))
    assert cold.read_bytes() == here.read_bytes()


def test_all_keeps_the_games_fonts_apart():
    fonts = {"plain": "Crimson Text", "bold": "Russo One"}
    for name, font in fonts.items():
        Path("content", name).mkdir(parents=True)
        Path("content", name, "game.yaml").write_text(f"title: Bare\nlook: {{text_font: {font}, display_font: {font}}}")
        Path("content", name, "stats.yaml").write_text("[Hot, Cold]")
    result = run_forked("all", "--seed", 5, "--level", 2, "--count", 1)
    assert (result.returncode, result.stderr) == (0, "")
    for name in fonts:
        assert run_forked("sheet", "--game", name, "--out", "alone").returncode == 0
        assert Path("alone", name, "sheet.pdf").read_bytes() == Path("build", name, "sheet.pdf").read_bytes()


def test_without_pango_the_cure_is_named(tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('See the web.')\nraise OSError('cannot load library')")
    result = run_cold("book", *STARTER, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(
        r"error: Pango.* is not installed.\n  fix: .*(pango|weasyprint).*\n\n", complaints(result.stderr)
    )


@pytest.mark.skipif(os.name != "posix", reason="uses signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_no_worker_outlives_a_stopped_command(stop):
    command = [sys.executable, "-u", "-m", "generator", "pack", "--count", "200", *STARTER]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().startswith("Seed")
        while len(workers := psutil.Process(process.pid).children(recursive=True)) < 2:
            assert process.poll() is None
        process.send_signal(getattr(signal, stop))
        errors = process.communicate(timeout=120)[1]  # ends only when the workers have closed their copies of the pipes
    assert not any(worker.status() == psutil.STATUS_RUNNING for worker in psutil.wait_procs(workers, 5)[1])
    assert "Traceback" not in errors and "No file was changed" in errors
    assert not Path("build").exists()


@pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "generator", "pregens", "--count", "1", *STARTER]
    shown = b""
    with subprocess.Popen(
        command, stderr=theirs, stdout=subprocess.DEVNULL, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the terminal has closed
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    assert process.returncode == 0
    assert b"Typesetting" in shown
    assert b"Placing pages" in shown
