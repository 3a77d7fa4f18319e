# shellcheck shell=bash
# Installing and building, for the scripts that source this file. Nothing here reads stdin, writes
# to stdout or changes the working directory: those belong to the program that runs afterwards.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
PATH=$PATH:/usr/sbin # nginx is there.
# The services that the packages can bring. Others, such as dbus, belong to the system.
servers='apache.*|mariadb|nginx|php.*-fpm|redis-server'

say() {
    echo "sitegraph: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# entries LIST...: the lines of scripts/packages/LIST.txt, without comments.
entries() {
    local list
    for list in "$@"; do
        sed -E '/^\s*(#|$)/d' "$root/scripts/packages/$list.txt"
    done
}

# missing_packages LIST...
missing_packages() {
    local package command wanted=()
    while read -r package command; do
        if [[ $package == *\? ]]; then
            package=${package%\?}
            apt-cache show "$package" &>/dev/null || continue
        fi
        [[ $command ]] && command -v "$command" >/dev/null || wanted+=("$package")
    done < <(entries "$@")
    ((${#wanted[@]})) || return 0
    comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
            sed -n 's/^installed //p' | sort -u)
}

services() {
    find /etc/init.d -type f -printf '%f\n' 2>/dev/null | sort || true
}

# apt_install PACKAGE...
apt_install() {
    local service services_before
    services_before=$(services)
    # One dead repository fails the update, and need not stop the installation.
    quietly as_root apt-get update || true
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends --no-remove "$@" ||
        fail "the packages could not be installed; apt's reason is above"

    # Debian starts a new server on every interface, also one that came only as a dependency.
    # The tests run their own, on loopback.
    for service in $(comm -13 <(echo "$services_before") <(services) | grep -xE "$servers"); do
        quietly as_root invoke-rc.d "$service" stop || true
        quietly as_root update-rc.d "$service" disable || true
    done
}

# install_packages LIST...: installs whatever the lists name and this machine lacks.
install_packages() {
    # Elsewhere than on Debian and Ubuntu, CMake names what is missing.
    command -v apt-get >/dev/null || return 0
    install_missing_packages "$@"
    # Only the first pass may have fetched the index that shows which optional packages exist.
    install_missing_packages "$@"
}

install_missing_packages() {
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    if ((EUID == 0)); then
        say "installing with apt-get: ${missing[*]}"
    elif command -v sudo >/dev/null; then
        say "installing with sudo apt-get: ${missing[*]}"
    else
        fail "packages are missing and there is no sudo; as root, run: apt-get install ${missing[*]}"
    fi
    apt_install "${missing[@]}"
}

# install_node_modules FOLDER: installs what its package-lock.json names, if that has changed.
install_node_modules() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    say "installing npm modules into $1/node_modules"
    quietly npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund ||
        fail "the modules could not be installed; npm's reason is above"
}

require_minimum_versions() {
    local library minimum found
    while read -r library minimum; do
        found=$(pkg-config --modversion "$library" 2>/dev/null) || found=none
        pkg-config --atleast-version="$minimum" "$library" ||
            fail "$library $minimum or later is needed, and this machine has $found; use" \
                "Debian 12, Ubuntu 24.04 or later, or add a newer $library to PKG_CONFIG_PATH"
    done < <(entries minimum-versions)
}

# configure FOLDER [CMAKE-OPTION...]: does nothing if the folder is ready and no option is given.
configure() {
    local folder=$1
    shift
    [[ $# == 0 && (-f $folder/build.ninja || -f $folder/Makefile) ]] && return
    require_minimum_versions
    # The variable, unlike -G, yields to the generator that a folder already has.
    quietly env CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" "$@" ||
        fail "the build could not be configured; CMake's reason is above"
}

# Passes a build's output through, and speaks up once if anything is being compiled.
announce_compiling() {
    local line announced=
    while IFS= read -r line; do
        echo "$line"
        if [[ ! $announced && $line == *"Building C object"* ]]; then
            say "building in $1"
            announced=yes
        fi
    done
}

# build FOLDER TARGET...: brings the targets up to date, one process at a time.
build() {
    local folder=$1 lock=$1/.lock output
    shift
    mkdir -p "$folder"
    {
        flock 9
        configure "$folder"
        output=$(cmake --build "$folder" --parallel "$(nproc)" --target "$@" 2>&1 </dev/null |
            announce_compiling "$folder") && return
    } 9>"$lock"
    echo "$output" >&2
    fail "the build failed; the compiler's reason is above"
}
