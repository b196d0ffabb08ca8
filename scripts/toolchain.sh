# shellcheck shell=bash disable=SC2034
# Sourced, in the project's root, by the scripts that build for WebAssembly.

readonly WASM_TARGET=wasm32-unknown-unknown

has_wasm_target() { [[ -d $1/lib/rustlib/$WASM_TARGET ]]; }

# Sets $wasm_cargo to a cargo that has the target. It comes from rustup, or else from conda-forge.
find_wasm_cargo() {
    local rust cached
    rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    cached=${XDG_CACHE_HOME:-$HOME/.cache}/fivestone/rust-$rust-wasm
    wasm_cargo=(cargo)
    has_wasm_target "$(rustc --print sysroot)" && return
    if ! has_wasm_target "$cached"; then
        rustup target add "$WASM_TARGET" 2>/dev/null && return
        micromamba create --yes --quiet --prefix "$cached" --override-channels \
            --channel conda-forge "rust=$rust" "rust-std-$WASM_TARGET=$rust" || {
            echo "no Rust for WebAssembly: needs rustup's $WASM_TARGET target, or micromamba" >&2
            return 1
        }
    fi
    # Another compiler would rebuild all that it shares with the native build.
    wasm_cargo=(env "PATH=$cached/bin:$PATH" CARGO_BUILD_BUILD_DIR=target/wasm cargo)
}
