#!/usr/bin/env bash
# Usage: layers_test.sh LAYERS_SCRIPT
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"

add() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}
add core/result/result.hpp '#include <vector>' '#include <fmt/format.h>'
add runner/runner.hpp '#include "core/result/result.hpp"'
add checker/solver/smt/search.cpp '#include <z3.h>'
"$1" "$root"

add checker/explorer/search.cpp '#include <z3.h>'
add gadgets/gadget.cpp
add report/text.cpp '#include "runner/runner.hpp"' '# include "../runner/runner.hpp"' '#include <boost/any.hpp>'
if "$1" "$root" >found; then exit 1; fi
diff - found <<'END'
checker/explorer/search.cpp:1: error: checker/explorer may not include z3.h
gadgets/gadget.cpp: error: its folder has no row in scripts/layers
report/text.cpp:1: error: report may not include runner/runner.hpp
report/text.cpp:2: error: report may not include ../runner/runner.hpp
report/text.cpp:3: error: report may not include boost/any.hpp
END
