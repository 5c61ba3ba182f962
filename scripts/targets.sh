# shellcheck shell=bash
# Gets Rust's library for another target. The other scripts read this file.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/thunderhead

# From rustup or, where that cannot reach its server, from conda-forge with a compiler to match.
use_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] && return 0
  rustup target add "$1" >/dev/null 2>&1 && return 0
  if ! command -v micromamba >/dev/null; then
    echo "Rust has no library for $1. Add it with: rustup target add $1" >&2
    return 1
  fi
  local prefix=$cache/rust action=install
  [[ -d $prefix ]] || action=create
  [[ -d $prefix/lib/rustlib/$1 ]] ||
    micromamba $action --yes --quiet --prefix "$prefix" --channel conda-forge rust=1.96 "rust-std-$1=1.96" >&2
  # Two compilers in one folder would keep replacing each other's work.
  export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/conda
}
