#!/bin/sh
# need.sh WHAT "DEBIAN PACKAGES" "FEDORA PACKAGES" "HOMEBREW PACKAGES" ["OPTIONAL DEBIAN PACKAGES"]
# Installs system packages if it has the right to, and otherwise prints the one command that does.
what=$1
PATH="$PATH:${HOMEBREW_PREFIX:-/opt/homebrew}/bin"
if command -v apt-get >/dev/null; then
    install="apt-get install -y $2" refresh="apt-get update -qq" as_root=yes optional=$5
elif command -v dnf >/dev/null; then
    install="dnf install -y $3" refresh=true as_root=yes optional=
elif command -v brew >/dev/null; then
    install="brew install $4" refresh=true as_root= optional=
elif [ "$(uname)" = Darwin ]; then
    echo "$what is missing. Install Homebrew, from brew.sh, and run this again." >&2
    exit 1
else
    echo "$what is missing. Install it with your system's package manager, and run this again." >&2
    exit 1
fi
run=
if [ -n "$as_root" ] && [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null && run="sudo -n" || run=false
fi
if [ "$run" != false ]; then
    echo "Installing $what."
    $run $refresh
fi
# apt installs nothing at all if one of the names is unknown to it.
for package in $optional; do
    apt-get --simulate install "$package" >/dev/null 2>&1 && install="$install $package"
done
$run env DEBIAN_FRONTEND=noninteractive $install >/dev/null && exit 0
echo "$what is missing. Run this, and then try again:" >&2
echo "    ${as_root:+sudo }$install" >&2
exit 1
