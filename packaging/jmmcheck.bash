# Completion of jmmcheck's arguments in bash.
# shellcheck shell=bash

_jmmcheck_offer() {
  local line
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen "$@")
}

_jmmcheck_files() {
  compopt -o filenames 2>/dev/null || true
  _jmmcheck_offer -d -- "$2"
  if [[ -n $1 ]]; then _jmmcheck_offer -f -X "!$1" -- "$2"; fi
}

_jmmcheck() {
  local word=$2 previous=$3 pattern
  COMPREPLY=()
  case $previous in
    --model)
      _jmmcheck_offer -P "${word%"${word##*,}"}" -W 'sc tso arm jmm' -- "${word##*,}"
      if ((${#COMPREPLY[@]} == 0)); then _jmmcheck_files '*.cat' "$word"; fi
      ;;
    --target) _jmmcheck_offer -W 'java x86 arm' -- "$word" ;;
    --format) _jmmcheck_offer -W 'text json herd' -- "$word" ;;
    --emit) _jmmcheck_offer -W 'cpp java litmus asm dot' -- "$word" ;;
    --run) _jmmcheck_offer -P "${word%"${word##*,}"}" -W 'native jvm' -- "${word##*,}" ;;
    --html | --compare) _jmmcheck_files '*' "$word" ;;
    --source-path | -I) _jmmcheck_files '' "$word" ;;
    --test | --variant | --unroll | --shrink | --timeout | --why | --seconds | -j | --jobs | --shard) ;;
    *)
      if [[ $word == -* ]]; then
        _jmmcheck_offer -W '--all --compare --emit --fail-on-race --fix --format --help --html --jobs --model
          --patch --run --seconds --shard --shrink --source-path --target --test --timeout --traces --unroll
          --variant --version --why -I -j' -- "$word"
      else
        for pattern in '*.java' '*.mj' '*.litmus'; do _jmmcheck_files "$pattern" "$word"; done
      fi
      ;;
  esac
}

complete -F _jmmcheck jmmcheck
