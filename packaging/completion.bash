# shellcheck shell=bash
# Completion for sandcheck. Commands, flags and their values are read from the program's own --help.

_sandcheck() {
  local program=$1 word=$2 previous=$3 help choices=""
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')"
  else
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $word == -* ]]; then
      choices=$(sed -n 's/^ *\(-h, *\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $previous == --* ]]; then
      choices=$(awk -v flag="$previous" '$1 == flag && gsub(/\|/, " ", $2) { print $2 }' <<<"$help")
    fi
  fi
  local choice
  while read -r choice; do COMPREPLY+=("$choice"); done < <(compgen -W "$choices" -- "$word")
}

# Where there is no choice to offer, bash completes file names.
complete -o default -F _sandcheck sandcheck
