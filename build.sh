#!/usr/bin/env bash
# Builds, serves and tests Veilwalk. It needs Rust and Node, and fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'TEXT'
usage: ./build.sh VERB [ARGUMENTS]

  serve [PORT]   build the playground and serve it (port 8080, or the next free one)
  build          write the static site dist/ and the single file dist/veilwalk.html
  test           run the linters and every test: Rust, Node and browser
  pack           write the npm package to target/npm/
  bench [ARGS]   time the solver beside Clarabel
  soak [ARGS]    check the solver against Clarabel on many random problems
  measure [WHAT] measure the playground in Chromium

For the edit-test loop:
  js             rebuild dist/ from the JavaScript alone
  wasm           rebuild the WebAssembly module alone
  types          regenerate www/engine/types.d.ts from the Rust types
  lint           run rustfmt, clippy, Biome and tsc

Settings:
  VEILWALK_PUBLIC_URL   the address that copied links point to (default: wherever the page is open)
  VEILWALK_QUICK=1      skip link-time optimisation and wasm-opt
  CHROMIUM, FIREFOX     the browsers to test in (default: found on PATH)
TEXT
}

readonly WASM_TARGET=wasm32-unknown-unknown
# What the compiler may have used. The lean module does not list it, as the whole one does.
WASM_FEATURES=(--enable-{bulk-memory,multivalue,nontrapping-float-to-int,reference-types})
[[ ${CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS:-} != *+simd128* ]] || WASM_FEATURES+=(--enable-simd)
readonly GENERATED=www/engine/generated
readonly TARGET_DIR=${CARGO_TARGET_DIR:-target}
PATH=$PWD/node_modules/.bin:$PATH

fail() {
  echo "build.sh: $1" >&2
  exit 1
}

need() {
  command -v "$1" >/dev/null || fail "$1 is not installed. $2"
}

install_packages() {
  need npm "Install Node 20 or later from https://nodejs.org."
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

install_wasm_target() {
  need cargo "Install Rust from https://rustup.rs."
  [ -d "$(rustc --print target-libdir --target $WASM_TARGET)" ] && return
  need rustup "Add Rust's $WASM_TARGET target in the way you installed Rust."
  rustup target add $WASM_TARGET
}

install_linters() {
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 || rustup component add rustfmt clippy
}

install_browser() {
  node scripts/browsers.js && return
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    # Where the distribution's package is only a stub for a snap, Playwright's own build follows.
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; } || true
    node scripts/browsers.js && return
  fi
  playwright install chromium
}

# Optimising takes half a minute, so it is skipped when the compiler's output is the one last optimised.
build_wasm() {
  install_packages
  install_wasm_target
  local profile=wasm${VEILWALK_QUICK:+-quick} stamp
  local module=$TARGET_DIR/$WASM_TARGET/$profile/veilwalk_wasm.wasm
  cargo build --locked -p veilwalk-wasm --target $WASM_TARGET --profile "$profile"
  stamp=$(cat "$module" build.sh crate/bindgen/src/main.rs | cksum)
  [ "$(cat $GENERATED/stamp 2>/dev/null)" = "$stamp" ] && return
  rm -rf $GENERATED
  cargo run --locked -p veilwalk-bindgen -- "$module" $GENERATED
  rm $GENERATED/veilwalk_bg.wasm.d.ts # The page imports the module's address, not its exports.
  if [ "$profile" = wasm ]; then
    echo "Optimising the WebAssembly modules"
    for module in "$GENERATED"/*.wasm; do
      wasm-opt -O2 --strip-debug "${WASM_FEATURES[@]}" "$module" -o "$module"
    done
  fi
  echo "$stamp" >$GENERATED/stamp
}

build_js() {
  install_packages
  [ -f $GENERATED/veilwalk_bg.wasm ] || build_wasm
  node scripts/bundle.js
}

build() {
  build_wasm
  build_js
}

types() {
  install_packages
  cargo run --locked -q -p veilwalk-wasm --features schema --example schema | node scripts/types.js "$@"
}

lint() {
  install_linters
  cargo fmt --all --check
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
  biome ci --error-on-warnings
  tsc
}

test_all() {
  build
  lint
  types --check
  cargo test --locked --workspace --all-features
  install_browser
  node scripts/pack.js
  node --test tests/node/*.test.js
  playwright test
}

verb=${1:-help}
shift || true
case $verb in
  serve) build; exec node scripts/serve.js "$@" ;;
  build) build ;;
  test) test_all ;;
  pack) build_wasm; node scripts/pack.js ;;
  bench | soak) exec cargo run --locked --release -p veilwalk-peer --bin "$verb" -- "$@" ;;
  measure) build; install_browser; node scripts/measure/main.js "$@" ;;
  js) build_js ;;
  wasm) build_wasm ;;
  types) types ;;
  lint) build_wasm; lint ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
