# Completion of jmmcheck's arguments in bash. The build fills in the options.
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

# Arguments: the words of a list with commas, the kind of paths to offer if none fits, and what is typed.
_jmmcheck_value() {
  _jmmcheck_offer -P "${3%"${3##*,}"}" -W "$1" -- "${3##*,}"
  if ((${#COMPREPLY[@]} > 0)); then return; fi
  case $2 in
    files) _jmmcheck_files '*' "$3" ;;
    models) _jmmcheck_files '*.cat' "$3" ;;
    folders) _jmmcheck_files '' "$3" ;;
  esac
}

_jmmcheck() {
  local word=$2 previous=$3 pattern
  COMPREPLY=()
  case $previous in
    # @BASH@
    *)
      if [[ $word == -* ]]; then
        _jmmcheck_offer -W '@NAMES@' -- "$word"
      else
        for pattern in '*.java' '*.mj' '*.class' '*.jar' '*.litmus'; do _jmmcheck_files "$pattern" "$word"; done
      fi
      ;;
  esac
}

complete -F _jmmcheck jmmcheck
