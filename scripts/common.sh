# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts, which run in the caller's folder and leave their results there.

set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the calling script's opening comment.
usage() {
    sed -n '2,/^$/s/^# \{0,1\}//p' "$0" >&2
    exit 2
}

# Sets $fivestone to $FIVESTONE if that is given, or else to a release build of the working tree.
find_fivestone() {
    fivestone=${FIVESTONE:-${CARGO_TARGET_DIR:-$root/target}/release/fivestone}
    [[ -n ${FIVESTONE:-} ]] ||
        cargo build --quiet --release --manifest-path "$root/Cargo.toml" --bins || exit 2
}

# Copies a file by way of a draft, so that a kill cannot leave half of it.
copy_whole() {
    local draft
    draft=$(dirname -- "$2")/.$(basename -- "$2").copy.fivestone-scratch
    cp -- "$1" "$draft"
    mv -- "$draft" "$2"
}

case ${1:-} in -h | --help) usage ;; esac
