# shellcheck shell=bash
# Sourced, in the project's root, by the scripts that build release packages. It keeps to what
# macOS has: bash 3.2 and BSD tools.

readonly WORK=$PWD/target/package

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

manifest_value() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml; }

name=fivestone-$(manifest_value version)
stage=$WORK/stage
# The command that compile() runs, and the compiler flags that it adds. A caller may shadow them.
cargo_build=(cargo build)
extra_flags=("--remap-path-prefix=$(rustc --print sysroot)=rust")

prepare_stage() {
    # The crates' folder has to exist before compile() can hide its path.
    cargo fetch --locked
    rm -rf "$stage"
    mkdir -p "$stage/dist" dist
}

# compile TARGET CPU BINARY DESTINATION
compile() {
    local target=$1 cpu=$2 binary=$3 destination=$4 command=("${cargo_build[@]}") suffix='' sources
    [[ $target != *-windows-* ]] || suffix=.exe
    [[ $binary == fivestone ]] || command+=(--no-default-features)
    # Panic messages hold source paths, which must not give away the builder's folders.
    local flags=("-Ctarget-cpu=$cpu" "--remap-path-prefix=$PWD=." "${extra_flags[@]}")
    for sources in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags+=("--remap-path-prefix=$sources=crates")
    done
    # A shared glibc would tie a Linux build to systems at least as new as the builder's.
    [[ $target != *-linux-* ]] || flags+=(-Ctarget-feature=+crt-static)
    # Unlike RUSTFLAGS, the encoded form allows spaces in a path.
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        "${command[@]}" --release --locked --target "$target" --target-dir "$WORK/$cpu" --bin "$binary"
    mkdir -p "${destination%/*}"
    install "$WORK/$cpu/$target/release/$binary$suffix" "$destination"
}

# write_tarball ARCHIVE PARENT FOLDER
# The archive does not name the builder's account. GNU tar and bsdtar spell that differently.
write_tarball() {
    local owner=(--uid 0 --gid 0)
    [[ $(tar --version) != *GNU* ]] || owner=(--owner=0 --group=0)
    # macOS would add a ._ file for each one with extended attributes.
    COPYFILE_DISABLE=1 tar -czf "$1" "${owner[@]}" --numeric-owner --no-xattrs -C "$2" "$3"
}

# package_unix SYSTEM TARGET CPU
package_unix() {
    local folder=$stage/$name-$1 binary
    for binary in pbrain-fivestone fivestone; do
        compile "$2" "$3" "$binary" "$folder/$binary"
    done
    cp -R LICENSE README.md CHANGELOG.md docs "$folder"
    scripts/licences "$2" >"$folder/LICENSE-crates"
    write_tarball "$stage/dist/$name-$1.tar.gz" "$stage" "$name-$1"
}
