#!/bin/sh
# need.sh WHAT "DEBIAN PACKAGES" "FEDORA PACKAGES" "HOMEBREW PACKAGES"
# Installs system packages if it has the right to, and otherwise prints the one command that does.
what=$1
if command -v apt-get >/dev/null; then
    install="apt-get install -y $2" refresh="apt-get update -qq" as_root=yes
elif command -v dnf >/dev/null; then
    install="dnf install -y $3" refresh=true as_root=yes
elif command -v brew >/dev/null; then
    install="brew install $4" refresh=true as_root=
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
    $run env DEBIAN_FRONTEND=noninteractive $install >/dev/null && exit 0
fi
echo "$what is missing. Run this, and then try again:" >&2
echo "    ${as_root:+sudo }$install" >&2
exit 1
