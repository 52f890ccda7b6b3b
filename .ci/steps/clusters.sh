#!/usr/bin/env bash
# Tests the cluster scripts on a real one-node Slurm, GNU parallel and sshd. It needs root.
#
# The servers live in network, mount and process namespaces of their own: nothing else can reach them, and they all
# end when this script does.
set -euo pipefail

if [[ ${1-} != --inside ]]; then
    ((EUID == 0)) || { echo "the cluster test needs root" >&2 && exit 1; }
    if ! type slurmctld slurmd sbatch parallel sshd ssh rsync ip jq >/dev/null 2>&1; then
        apt-get update -q
        DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
            slurm-wlm parallel openssh-server openssh-client rsync iproute2 jq
    fi
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    QUINTILE_BIN=$(realpath "$QUINTILE_BIN") \
        timeout --signal=KILL 300 unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside "$work"
    exit
fi

work=$2 scripts=$PWD/scripts referee=$QUINTILE_BIN/quintile-referee
cd "$work"
trap 'echo "failed at line $LINENO" >&2; tail -n 20 ./*.log ./*/logs/* >&2' ERR

wait_until() {
    for _ in $(seq 600); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

fails() { ! "$@"; }
has_games() { [[ -s $1/games.jsonl ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
games_of() { cat "$@" | jq -c 'del(.searches[].time_ms)' | sort; }

equals_unsharded() {
    cmp whole/summary.json "$1/summary.json"
    cmp <(games_of whole/games.jsonl) <(games_of "$1"/shard-*/games.jsonl)
    grep -q '<svg' "$1/report.html"
    echo "ok: $2"
}

ended_by_itself() {
    cmp whole-sprt/summary.json "$1/summary.json"
    local verdict
    verdict=$(jq -r '.pairings[0].sprt | "\(.verdict) accepted after \(.pairs) pairs"' "$1/summary.json")
    [[ $(cat "${@:3}" | grep -c "has ended: $verdict") == 3 ]]
    echo "ok: $2: $verdict, with $(cat "$1"/shard-*/games.jsonl | wc -l) games played"
}

start_slurm() {
    export SLURM_CONF=$work/slurm.conf
    mkdir state spool
    cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=node(127.0.0.2)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
# A requeued job waits this long.
AuthInfo=cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=node NodeAddr=127.0.0.2 CPUs=3 State=UNKNOWN
PartitionName=all Nodes=node Default=YES State=UP
EOF
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    wait_until node_is_idle
}

# The second host has a private, empty folder in place of ./copied.
start_sshd() {
    ssh-keygen -q -t ed25519 -N '' -f host-key
    ssh-keygen -q -t ed25519 -N '' -f user-key
    echo "127.0.0.2 $(cat host-key.pub)" >known-hosts
    printf '%s\n' "IdentityFile $work/user-key" "IdentitiesOnly yes" "UserKnownHostsFile $work/known-hosts" \
        "BatchMode yes" >ssh.conf
    printf '%s\n' "ListenAddress 127.0.0.2" "HostKey $work/host-key" "AuthorizedKeysFile $work/user-key.pub" \
        "PidFile none" "StrictModes no" "PasswordAuthentication no" >sshd.conf
    mkdir copied
    unshare --mount sh -c "mount -t tmpfs none copied && mount -t tmpfs none /run && mkdir /run/sshd &&
        exec /usr/sbin/sshd -D -e -f '$work/sshd.conf'" >sshd.log 2>&1 &
    wait_until ssh -q -F ssh.conf 127.0.0.2 true
}

hostname node
ip link set lo up
# Slurm resolves no address on a host that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
export PARALLEL_HOME=$work/parallel-home
mkdir "$PARALLEL_HOME"

# While ./hold links to shard 2's folder, its engines stall after a game, so that it is always killed half played.
# A plain file would count as one that the engine loads.
cat >engine <<EOF
#!/usr/bin/env bash
grep -qz '^2/3$' /proc/\$PPID/cmdline || exec "$QUINTILE_BIN/quintile"
while IFS= read -r line; do
    [[ \$line != uginewgame ]] || while (cd "$work/hold" 2>/dev/null && [[ -s games.jsonl ]]); do sleep 0.1; done
    echo "\$line"
done | "$QUINTILE_BIN/quintile"
EOF
chmod +x engine
short_match=(--game hexquint --seed 7 --engine "cmd=$work/engine" "name=it's {} \$new" nodes=300
    --engine "cmd=$work/engine" 'name=old {#} :::' nodes=100)
match=("${short_match[@]}" --games 24)
short_match+=(--games 12)
"$referee" match "${match[@]}" --out whole &>whole.log
sprt=(--game hexquint --each cmd=builtin --engine name=deep nodes=2000 --engine name=shallow nodes=100
    --sprt elo0=0 elo1=100 --games 1000000)
"$referee" match "${sprt[@]}" --out whole-sprt &>whole.log

ln -s "$work/local/shard-2-of-3" hold
"$scripts/parallel-match.sh" 3 local --jobs 3 -- "${match[@]}" >parallel.log 2>&1 &
script=$!
wait_until has_games local/shard-2-of-3
kill -KILL "$(pgrep --full "^$referee match .* --shard 2/3")"
rm hold
fails wait "$script"
grep -q 'Unfinished shard: 2/3' local/summary.txt
"$scripts/parallel-match.sh" 3 local --jobs 3 -- "${match[@]}" >parallel.log 2>&1
equals_unsharded local "GNU parallel, with a shard killed and resumed"

fails "$scripts/parallel-match.sh" 4 local -- "${match[@]}" 2>parallel.log
grep -q 'not one of 4 shards' parallel.log

"$scripts/parallel-match.sh" 3 local-sprt --jobs 3 -- "${sprt[@]}" >parallel.log 2>&1
ended_by_itself local-sprt "an SPRT under GNU parallel" parallel.log

start_sshd
remote=(--sshlogin "3/ssh -F $work/ssh.conf 127.0.0.2")
"$scripts/parallel-match.sh" 3 shared "${remote[@]}" -- "${match[@]}" >parallel.log 2>&1
equals_unsharded shared "GNU parallel over ssh, in a shared folder"
"$scripts/parallel-match.sh" 3 copied/match --copy "${remote[@]}" -- "${short_match[@]}" >parallel.log 2>&1
"$scripts/parallel-match.sh" 3 copied/match --copy "${remote[@]}" -- "${match[@]}" >parallel.log 2>&1
equals_unsharded copied/match "GNU parallel over ssh, with the folders copied"

start_slurm
ln -s "$work/slurm 100%/shard-2-of-3" hold
job=$("$scripts/slurm-match.sh" 3 'slurm 100%' --time=5 -- "${match[@]}" 2>sbatch.log | sed -n 's/^shards //p')
wait_until has_games 'slurm 100%/shard-2-of-3'
scontrol requeue "${job}_2"
wait_until grep -q 'resuming after' 'slurm 100%/logs/shard-2.log'
scancel "${job}_2"
wait_until queue_is_empty
rm hold
jq -e '.finished == false and .unfinished_shards == [2]' 'slurm 100%/summary.json' >/dev/null
"$scripts/slurm-match.sh" 3 'slurm 100%' --array=2 --wait -- "${match[@]}" >sbatch.log 2>&1
equals_unsharded 'slurm 100%' "Slurm, with a shard requeued, cancelled and resubmitted"

"$scripts/slurm-match.sh" 3 slurm-sprt --wait -- "${sprt[@]}" >sbatch.log 2>&1
ended_by_itself slurm-sprt "an SPRT under Slurm" slurm-sprt/logs/shard-*.log
