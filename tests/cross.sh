# Sourced by the scripts that build for another system.

cross="${XDG_CACHE_HOME:-$HOME/.cache}/emitter-studio/cross"
windows=x86_64-pc-windows-gnu

# Gets cargo ready for these targets, and sets `build_std` to the options that it then needs.
prepare_targets() {
  mkdir -p "$cross"
  export CARGO_TARGET_DIR="$cross"
  build_std=()
  rustup target add "$@" 2>/dev/null && return
  # Where rustup cannot add them, the standard library is built from conda-forge's copy of its source.
  local version source
  version=$(rustc --version | cut -d' ' -f2)
  source="$cross/rust-src-$version"
  [[ -d "$source" ]] || micromamba create -qy -p "$source" -c conda-forge --no-deps "rust-src=$version"
  export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library"
  build_std=(-Zbuild-std=std,panic_unwind)
}
