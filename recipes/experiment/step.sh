# Make's shell for every recipe: step.sh TARGET -c COMMAND.
# Makes the target's folder, times the command, and prints the target's name when it is done.
target=$1 command=$3
umask "$(printf %o $(($(umask) | ${PRIVATE_UMASK:-0})))"
mkdir -p "$(dirname "$target")" "$(dirname "times/$target")" || exit
TIMEFORMAT='%R %U %S'
exec 3>&2
{ time bash -o pipefail -c "$command" >&3 2>&3; } 2> "times/$target" || exit
echo "$target"
