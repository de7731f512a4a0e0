# Make's shell for every rule: step.sh TARGET -c COMMAND.
# Makes the target's folder, and times the command. What it writes with `> TARGET` takes that name
# only when it is complete, as all files of mosesprep's own commands do.
target=$1 command=$3
set -o pipefail
printf -v mask %o $(($(umask) | ${PRIVATE_UMASK:-0}))
umask "$mask"
path=./$target
draft=${path%/*}/.${path##*/}.00000000.part
mkdir -p "${path%/*}" "times/${path%/*}" || exit
[[ $command != *"> $target" ]] || command="${command%"$target"}$draft && mv $draft $target"

mosesprep() {
    if [[ -n $MOSESPREP_QUEUE ]]; then
        "$MOSESPREP_PYTHON" -IS recipes/call.py "$@"
    else
        "$MOSESPREP_PYTHON" -P -m mosesprep "$@"
    fi
}

# A worker that ran a command reports its times on descriptor 4, before the shell does.
TIMEFORMAT='%R %U %S'
exec 3>&2
{ time eval "$command" 4>&1 >&3 2>&3; } 2>&1 |
    LC_ALL=C awk '{ gsub(",", "."); wall = $1; user += $2; kernel += $3 }
        END { print wall, user, kernel }' > "times/$target" || exit
[[ -z $MOSESPREP_IN_EXPERIMENT ]] || echo "$target"
