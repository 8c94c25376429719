# shellcheck shell=bash
# Sourced by the scripts that build jmmcheck. Everything here writes to standard error, so that
# standard output holds only what jmmcheck or the tests print.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(g++ cmake ninja-build antlr4 libantlr4-runtime-dev libz3-dev libcli11-dev libfmt-dev
  nlohmann-json3-dev libutfcpp-dev libutf8proc-dev libpugixml-dev libminizip-dev libxxhash-dev robin-map-dev libpcre2-dev
  libmimalloc-dev openjdk-17-jdk-headless junit5 graphviz)
test_packages=(libgtest-dev libgmock-dev git python3 chromium g++-aarch64-linux-gnu
  qemu-user junit4)

# Installs those of the named Debian packages that are missing. In a conda environment, or on a system
# without apt, the libraries come from elsewhere and CMake names any that it cannot find.
install_packages() {
  if [[ -x ${CONDA_PREFIX:-/nonexistent}/bin/antlr4 ]] || ! command -v apt-get >/dev/null; then return; fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then as_root=(sudo); fi
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# Configures build/ with the given CMake options. A folder that exists keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" --log-level=WARNING "$@"
} >&2

processors() { getconf _NPROCESSORS_ONLN; }

compile() {
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(processors)}" "$@"
} >&2

# clang rejects a header of ANTLR 4.9 that jmmcheck does not use. Prints the path of an overlay that hides it.
clang_overlay() {
  local header=/usr/include/antlr4-runtime/misc/InterpreterDataReader.h
  mkdir -p "$build"
  printf '{"version": 0, "roots": [{"name": "%s", "type": "file", "external-contents": "%s"}]}\n' \
    "$header" "${header%/misc/*}/antlr4-common.h" >"$build/overlay.json"
  echo "$build/overlay.json"
}

prepare_program() {
  install_packages "${build_packages[@]}"
  if [[ ! -e $build/build.ninja && ! -e $build/Makefile ]]; then configure -DBUILD_TESTING=OFF; fi
  if [[ -x $build/jmmcheck ]]; then
    # A build that is up to date has nothing to say.
    local log
    log=$(compile --target jmmcheck 2>&1) || { echo "$log" >&2 && return 1; }
  else
    compile --target jmmcheck
  fi
}

prepare_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  configure -DBUILD_TESTING=ON "$@"
  compile
}
