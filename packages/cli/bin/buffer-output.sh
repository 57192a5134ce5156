# Sourced before each of Codex's commands. Codex sends the model a running command's output and calls no hook, so this
# runs the rest of the script, with no input, and `tail` prints its output only when it has ended.
checkrein_script=${BASH_EXECUTION_STRING:-${ZSH_EXECUTION_STRING:?Checkrein needs this command to run in bash or zsh.}}
checkrein_script=${checkrein_script#*$'; exit 1\n'}
checkrein_id=$RANDOM$RANDOM
# A marker ends the output, because the script may close the pipe early, and a background job may keep it open.
# It is printed twice for a `sed` that reads a line ahead.
{
  (eval "$checkrein_script")
  checkrein_status=$?
  trap '' PIPE
  printf '%s-end\n' "$checkrein_id" "$checkrein_id"
  exit "$checkrein_status"
} </dev/null 2>&1 |
  LC_ALL=C sed -n -e "/^$checkrein_id-end\$/q" -e "/$checkrein_id-end\$/{s///p;q;}" -e p |
  tail -c 16777216
exit "${PIPESTATUS[0]:-${pipestatus[1]}}"
