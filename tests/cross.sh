# Sourced by the scripts that build for another system.

cross="${XDG_CACHE_HOME:-$HOME/.cache}/emitter-studio/cross"
windows=x86_64-pc-windows-gnu

# Gets cargo ready for these targets.
prepare_targets() {
  mkdir -p "$cross"
  export CARGO_TARGET_DIR="$cross"
  rustup target add "$@"
}
