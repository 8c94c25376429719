#!/bin/sh
# Usage: sh run.sh SECONDS
# Runs each test that has no whole result yet, and gathers all results in campaign.log, also if it is
# interrupted. RUNNER is put before each program, as in RUNNER='taskset -c 2,3'.
set -u
seconds=$1
mkdir -p results

is_whole() { [ -f "$1" ] && [ "$(tail -n 1 "$1")" = end ]; }

gather() {
  while read -r program number _; do
    if is_whole "results/$program-$number"; then cat "results/$program-$number"; fi
  done <tests.txt >campaign.log.new && mv campaign.log.new campaign.log
}
trap 'gather; exit 130' HUP INT TERM

total=$(grep -c . tests.txt)
place=0
failed=0
while read -r program number name; do
  place=$((place + 1))
  result=results/$program-$number
  if is_whole "$result"; then continue; fi
  echo "$place/$total $name"
  # shellcheck disable=SC2086  # RUNNER may be several words.
  if ! ${RUNNER:-} "./$program" "$number" "$seconds" </dev/null >"$result"; then
    echo "$name failed" >&2
    failed=$((failed + 1))
  fi
done <tests.txt

gather || exit 1
echo "campaign.log has the results of $((total - failed)) of $total tests."
[ "$failed" = 0 ]
