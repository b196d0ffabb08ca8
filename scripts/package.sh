#!/usr/bin/env bash
# Builds the three release packages into dist/, on x86-64 Linux. See docs/packaging.md.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly LEVELS=(beginner easy medium hard expert master)
readonly GOMOCUP_LIMIT_BYTES=8000000
readonly LINUX_TARGET=x86_64-unknown-linux-gnu
readonly WORK=$PWD/target/package
# Every supported Windows has these; an import of any other would need a file beside the executable.
readonly SYSTEM_DLLS='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|iphlpapi|kernel32|msvcrt|ntdll|'\
'ole32|oleaut32|pdh|powrprof|propsys|psapi|shell32|user32|userenv|winmm|ws2_32'

fail() {
    echo "package.sh: $*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

manifest_value() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml; }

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

# build TARGET CPU BINARY DESTINATION
build() {
    local target=$1 cpu=$2 binary=$3 destination=$4 command=(cargo build) suffix='' sources
    if [[ $target == "$windows_target" ]]; then
        command=("${windows_cargo[@]}")
        suffix=.exe
    fi
    [[ $binary == fivestone ]] || command+=(--no-default-features)
    # Panic messages hold source paths, which must not give away the builder's folders.
    local flags=("-Ctarget-cpu=$cpu" "--remap-path-prefix=$PWD=." "--remap-path-prefix=$windows_sysroot=rust")
    # A shared glibc would tie the Linux build to systems at least as new as the builder's.
    [[ $target != "$LINUX_TARGET" ]] || flags+=(-Ctarget-feature=+crt-static)
    if [[ $target == "$windows_target" && $PWD == *" "* ]]; then
        flags+=("-Cdlltool=$PWD/scripts/dlltool.sh")
    fi
    for sources in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags+=("--remap-path-prefix=$sources=crates")
    done
    # Unlike RUSTFLAGS, the encoded form allows spaces in a path.
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        "${command[@]}" --release --locked --target "$target" --target-dir "$WORK/$cpu" --bin "$binary"
    install -D "$WORK/$cpu/$target/release/$binary$suffix" "$destination"
    [[ -z $suffix ]] || check_imports "$destination"
}

check_imports() {
    local imports foreign
    imports=$(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')
    if foreign=$(grep -Eivx "($SYSTEM_DLLS)\.dll" <<<"$imports"); then
        fail "${1##*/} imports a DLL that SYSTEM_DLLS does not list as part of Windows: ${foreign//$'\n'/ }"
    fi
}

# Prints the licence files of the crates that are linked into TARGET's executables.
crate_licences() {
    local crate version licence file
    cargo tree --locked --target "$1" --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
        sed '1d; s/ (\*)$//' | sort -u | while read -r crate version licence; do
        printf '\n===== %s %s: %s =====\n\n' "$crate" "$version" "$licence"
        for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}"/*; do
            [[ ! -f $file || ! ${file^^} =~ /(LICEN[CS]E|COPYRIGHT|NOTICE)[^/]*$ ]] || cat "$file"
        done
    done
}

# Managers take an executable from a zip by its name, so this zip holds nothing else.
package_gomocup() {
    local archive=$stage/dist/$name-gomocup.zip bytes
    build "$windows_target" x86-64-v3 pbrain-fivestone "$stage/pbrain-fivestone64.exe"
    zip -9 -q -X -j "$archive" "$stage/pbrain-fivestone64.exe"
    bytes=$(wc -c <"$archive")
    ((bytes < GOMOCUP_LIMIT_BYTES)) || fail "the Gomocup zip has $bytes bytes; the limit is $GOMOCUP_LIMIT_BYTES"
}

package_windows() {
    local folder=$stage/$name-windows level
    build "$windows_target" x86-64 pbrain-fivestone "$stage/engine.exe"
    build "$windows_target" x86-64 fivestone "$folder/fivestone.exe"
    for level in "${LEVELS[@]}"; do
        cp "$stage/engine.exe" "$folder/pbrain-fivestone-$level.exe"
    done
    # Notepad before Windows 10 breaks lines only at CRLF.
    sed 's/$/\r/' LICENSE >"$folder/LICENSE.txt"
    crate_licences "$windows_target" | sed 's/\r*$/\r/' >"$folder/LICENSE-crates.txt"
    sed 's/$/\r/' docs/players-guide.txt >"$folder/README.txt"
    # For a double click. After an error the window stays, so that it can be read.
    printf '@"%%~dp0fivestone.exe" serve --open || pause\r\n' >"$folder/Play.cmd"
    zip -9 -q -X -j "$stage/dist/$name-windows.zip" "$folder"/*
}

package_linux() {
    local folder=$stage/$name-linux binary
    for binary in pbrain-fivestone fivestone; do
        build "$LINUX_TARGET" x86-64 "$binary" "$folder/$binary"
    done
    cp -R LICENSE README.md docs "$folder"
    crate_licences "$LINUX_TARGET" >"$folder/LICENSE-crates"
    tar --create --gzip --owner=0 --group=0 --numeric-owner \
        --file "$stage/dist/$name-linux.tar.gz" --directory "$stage" "$name-linux"
}

(($# == 0)) || fail "takes no arguments, and was given: $*"
check_system
choose_windows_toolchain
# The crates' folder has to exist before build() can hide its path.
cargo fetch --locked

name=fivestone-$(manifest_value version)
stage=$WORK/stage
rm -rf "$stage"
mkdir -p "$stage/dist" dist
package_gomocup
package_windows
package_linux
# Only now, so that a failed run leaves the last good packages in place.
rm -f dist/fivestone-*.zip dist/fivestone-*.tar.gz
mv "$stage"/dist/* dist
wc -c dist/"$name"-*
