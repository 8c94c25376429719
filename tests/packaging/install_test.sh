#!/usr/bin/env bash
# Usage: install_test.sh CMAKE BUILD_FOLDER
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
"$1" --install "$2" --prefix "$prefix" >/dev/null
cd "$prefix"

fail() {
  echo "$1" >&2
  exit 1
}

bin/jmmcheck share/doc/jmmcheck/examples/dcl_volatile.mj || fail "the installed example does not hold"

# shellcheck source=packaging/jmmcheck.bash
source share/bash-completion/completions/jmmcheck
expect_completion() {
  _jmmcheck jmmcheck "$2" "$1" || true
  [[ ${COMPREPLY[*]} == "$3" ]] || fail "bash completes '$1 $2' to '${COMPREPLY[*]}', not '$3'"
}
expect_completion --model sc,t sc,tso
expect_completion --run native,j native,jvm
expect_completion --emit a asm
expect_completion jmmcheck share/doc/jmmcheck/examples/dcl_ share/doc/jmmcheck/examples/dcl_volatile.mj

options=$(bin/jmmcheck --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
manual=$(sed 's/\\-/-/g; s/\\f[BIR]//g' share/man/man1/jmmcheck.1)
for option in $options; do
  grep -qwF -- "$option" <<<"$manual" || fail "the manual page lacks $option"
  grep -qwF -- "$option" share/zsh/site-functions/_jmmcheck || fail "zsh does not complete $option"
  _jmmcheck jmmcheck "$option" jmmcheck
  [[ " ${COMPREPLY[*]} " == *" $option "* ]] || fail "bash does not complete $option"
done
