import shutil
import subprocess
import sys

from tests.support.games import ROOT


def test_a_change_to_any_folder_of_the_press_changes_every_key(tmp_path):
    for folder in ("common", "press"):
        shutil.copytree(ROOT / "generator" / folder, tmp_path / "generator" / folder)
    shutil.copy(ROOT / "generator/__init__.py", tmp_path / "generator")
    command = [sys.executable, "-c", "from generator.press.store import Keys; print(Keys({})('<p>Words</p>'))"]

    def key():
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    keys = [key(), key()]
    for name in ("binding.py", "weasy/emphasis.py"):
        with (tmp_path / "generator/press" / name).open("a") as file:
            file.write("# changed\n")
        keys.append(key())
    assert keys[0] == keys[1] and len(set(keys)) == 3
