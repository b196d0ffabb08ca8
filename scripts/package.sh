#!/usr/bin/env bash
# Builds the three release packages into dist/, on x86-64 Linux. See docs/packaging.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/packaging.sh
source scripts/packaging.sh

readonly LEVELS=(beginner easy medium hard expert master)
readonly GOMOCUP_LIMIT_BYTES=8000000
# Every supported Windows has these; an import of any other would need a file beside the executable.
readonly SYSTEM_DLLS='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|iphlpapi|kernel32|msvcrt|ntdll|'\
'ole32|oleaut32|pdh|powrprof|propsys|psapi|rpcrt4|shell32|user32|userenv|winmm|ws2_32'

has() { command -v "$1" >/dev/null; }

check_system() {
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "needs x86-64 Linux, and this is $(uname -sm)"
    has cargo || fail "cargo is missing: install Rust $(manifest_value rust-version) or later"
    local pair missing=()
    for pair in cc:gcc gzip:gzip tar:tar zip:zip \
        x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32 \
        x86_64-w64-mingw32-objdump:binutils-mingw-w64-x86-64; do
        has "${pair%:*}" || missing+=("${pair#*:}")
    done
    ! has cc || [[ -f $(cc -print-file-name=libc.a) ]] || missing+=(libc6-dev)
    ((${#missing[@]} == 0)) || fail "missing system packages (Debian's names): ${missing[*]}"
}

has_library_source() { [[ -f $1/lib/rustlib/src/rust/library/Cargo.toml ]]; }

# Sets windows_target, windows_sysroot and windows_cargo. The win7 target also runs under Wine 8,
# but nobody ships its standard library, so it takes a toolchain that has the source.
choose_windows_toolchain() {
    local rust own cached
    rust=$(manifest_value rust-version)
    own=$(rustc --print sysroot)
    cached=${XDG_CACHE_HOME:-$HOME/.cache}/fivestone/rust-$rust
    windows_target=x86_64-win7-windows-gnu
    windows_sysroot=$own
    if has_library_source "$own"; then
        :
    elif has_library_source "$cached"; then
        windows_sysroot=$cached
    elif has micromamba && micromamba create --yes --quiet --prefix "$cached" \
        --override-channels --channel conda-forge "rust=$rust" "rust-src=$rust"; then
        windows_sysroot=$cached
    elif ! { has rustup && rustup component add rust-src; }; then
        windows_target=x86_64-pc-windows-gnu
        [[ -d $own/lib/rustlib/$windows_target ]] || { has rustup && rustup target add "$windows_target"; } ||
            fail "no Rust for Windows: needs rustup's rust-src component or $windows_target target, or micromamba"
        echo "package.sh: falling back on $windows_target, which does not run under Wine 8" >&2
        windows_cargo=(cargo build)
        return
    fi
    windows_cargo=(env "PATH=$windows_sysroot/bin:$PATH" RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std)
}

# build_for_windows CPU BINARY DESTINATION
build_for_windows() {
    local cargo_build=("${windows_cargo[@]}") extra_flags=("--remap-path-prefix=$windows_sysroot=rust")
    [[ $PWD != *" "* ]] || extra_flags+=("-Cdlltool=$PWD/scripts/dlltool.sh")
    compile "$windows_target" "$@"
    check_imports "$3"
}

check_imports() {
    local imports foreign
    imports=$(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')
    if foreign=$(grep -Eivx "($SYSTEM_DLLS)\.dll" <<<"$imports"); then
        fail "${1##*/} imports a DLL that SYSTEM_DLLS does not list as part of Windows: ${foreign//$'\n'/ }"
    fi
}

# Notepad before Windows 10 breaks lines only at CRLF.
crlf() { sed 's/\r*$/\r/' "$@"; }

# add_licences FOLDER [CARGO_OPTION...]
add_licences() {
    crlf LICENSE >"$1/LICENSE.txt"
    scripts/licences "$windows_target" "${@:2}" | crlf >"$1/LICENSE-crates.txt"
}

# Managers take an executable from a zip by its name, so this zip holds only one.
package_gomocup() {
    local folder=$stage/$name-gomocup archive=$stage/dist/$name-gomocup.zip bytes
    build_for_windows x86-64-v3 pbrain-fivestone "$folder/pbrain-fivestone64.exe"
    add_licences "$folder" --no-default-features
    zip -9 -q -X -j "$archive" "$folder"/*.exe "$folder"/*.txt
    bytes=$(wc -c <"$archive")
    ((bytes < GOMOCUP_LIMIT_BYTES)) || fail "the Gomocup zip has $bytes bytes; the limit is $GOMOCUP_LIMIT_BYTES"
}

package_windows() {
    local folder=$stage/$name-windows level
    build_for_windows x86-64 pbrain-fivestone "$stage/engine.exe"
    build_for_windows x86-64 fivestone "$folder/fivestone.exe"
    for level in "${LEVELS[@]}"; do
        cp "$stage/engine.exe" "$folder/pbrain-fivestone-$level.exe"
    done
    add_licences "$folder"
    # The zip has no pictures.
    grep -v '^!\[' docs/piskvork.md | crlf >"$folder/README.txt"
    crlf CHANGELOG.md >"$folder/CHANGELOG.md"
    # A double click starts the page. After an error, `pause` keeps the window open.
    printf '@"%%~dp0fivestone.exe" serve --open || pause\r\n' >"$folder/Play.cmd"
    zip -9 -q -X -j "$stage/dist/$name-windows.zip" "$folder"/*
}

(($# == 0)) || fail "takes no arguments, and was given: $*"
check_system
choose_windows_toolchain
prepare_stage
package_gomocup
package_windows
package_unix linux x86_64-unknown-linux-gnu x86-64
# Only now, so that a failed run leaves the last good packages in place.
mv "$stage"/dist/* dist
wc -c dist/"$name"-*
