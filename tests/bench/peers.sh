# shellcheck shell=bash
# Builds the peers' verifiers in the current folder, each in its fastest known mode.

peer_models=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly peer_models

# build_spin NAME SESSIONS EDITS [COMPILER FLAGS...]
build_spin() {
  local name=$1 sessions=$2 edits=$3
  shift 3
  spin -DSESSIONS="$sessions" -DEDITS="$edits" -a "$peer_models/app.pml" >/dev/null
  gcc -w -DSAFETY -DNOREDUCE -DNOBOUNDCHECK -DMEMLIM=4000 "$@" pan.c -o "$name"
}

# build_rumur NAME SESSIONS EDITS SYMMETRY [COMPILER FLAGS...]
build_rumur() {
  local name=$1 sessions=$2 edits=$3 symmetry=$4
  shift 4
  sed -e "s/SESSIONS: 3/SESSIONS: $sessions/; s/EDITS: 1/EDITS: $edits/; s/POLICIES: 2/POLICIES: $((1 << edits))/" \
    "$peer_models/app.m" >"$name.m"
  rumur --quiet --symmetry-reduction "$symmetry" --threads 2 --pack-state off --deadlock-detection off \
    --counterexample-trace off --scalarset-schedules off --output "$name.c" "$name.m"
  if [ "$(uname -m)" = x86_64 ]; then set -- "$@" -mcx16; fi
  gcc -w -DNDEBUG "$@" "$name.c" -o "$name" -lpthread -latomic
}

# Each of these reads a verifier's output, and prints the states that it counted.
spin_states() { awk '/states, stored/ { print $1; exit }'; }
rumur_states() { awk '/ states, .* rules fired/ { print $1; exit }'; }
