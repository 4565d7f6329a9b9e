#!/bin/sh
# new_venv.sh [PYTHON]
# Makes an empty .venv with that Python, or else with the first suitable one that it finds.
chosen=$1
need="$(dirname "$0")/need.sh"
PATH="$PATH:${HOMEBREW_PREFIX:-/opt/homebrew}/bin"

new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }
has_venv() { new_enough "$1" && "$1" -c 'import ensurepip' >/dev/null 2>&1; }

# Prints the first Python that passes the test.
first() {
    if [ -n "$chosen" ]; then
        $1 "$chosen" && echo "$chosen"
        return
    fi
    # Every folder is tried, since an old python3 may stand in front of a new one.
    for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        IFS=:
        for folder in $PATH; do
            # An activated .venv is on the PATH, and is about to be emptied.
            [ "$folder" -ef .venv/bin ] && continue
            [ -x "$folder/$name" ] && $1 "$folder/$name" && echo "$folder/$name" && return
        done
    done
    return 1
}

if ! python=$(first has_venv || first new_enough); then
    if [ -n "$chosen" ]; then
        echo "$chosen is not Python 3.11 or newer. Leave out PYTHON=, and make will look for one." >&2
        exit 1
    fi
    # A Linux whose python3 is too old would only install the same one again.
    if command -v brew >/dev/null || ! command -v python3 >/dev/null; then
        sh "$need" Python "python3 python3-venv" python3 python || exit 1
    fi
    if ! python=$(first new_enough); then
        echo "Python 3.11 or newer is needed. Install it, and then try again:" >&2
        echo "    on a Mac, from python.org; on Ubuntu 22.04, sudo apt-get install python3.11-venv" >&2
        exit 1
    fi
fi
if ! has_venv "$python"; then
    package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    sh "$need" "Python's venv" "$package" python3 python || exit 1
fi
[ -d .venv ] && echo "The Python that made .venv is gone or has changed, so .venv is made again."
exec "$python" -m venv --clear .venv
