# shellcheck shell=bash
# Reads the command line that slurm-match.sh and parallel-match.sh share:
#
#     SHARDS DIR [SCHEDULER OPTION...] -- MATCH OPTION...
#
# It sets shards, folder, referee, scheduler_options and match_options, and makes the folder.

refuse() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

# The comment at the top of the calling script is its help.
show_help() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

find_referee() {
    referee=$(command -v "${QUINTILE_BIN:+$QUINTILE_BIN/}quintile-referee") ||
        refuse "quintile-referee is not in ${QUINTILE_BIN:-PATH}; install it, or set QUINTILE_BIN to its folder"
    referee=$(cd "$(dirname "$referee")" && pwd)/quintile-referee
}

check_match_options() {
    local option has_games=false
    for option in "${match_options[@]}"; do
        case $option in
            --games | --games=* | -games | -rounds | @*) has_games=true ;;
            --out | --out=* | --shard | --shard=*) refuse "leave out ${option%%=*}: this script sets it for each shard" ;;
        esac
    done
    $has_games || refuse "a sharded match needs --games N; under --sprt it is the most that are played"
}

read_arguments() {
    case ${1-} in
        -h | --help) show_help && exit 0 ;;
        '') show_help >&2 && exit 2 ;;
    esac
    [[ $1 =~ ^[1-9][0-9]{0,5}$ ]] || refuse "SHARDS must be a number from 1 to 999999, not '$1'"
    [[ -n ${2-} && $2 != -* ]] || refuse "name the folder for the results after the number of shards"
    shards=$1 folder=${2%/} scheduler_options=()
    shift 2
    while (($# > 0)) && [[ $1 != -- ]]; do
        scheduler_options+=("$1")
        shift
    done
    (($# > 1)) || refuse "give the options of 'quintile-referee match' after --"
    match_options=("${@:2}")
    check_match_options
    find_referee

    local earlier
    [[ ! -e $folder/match.json ]] || refuse "$folder holds a match that is not sharded; name another folder"
    for earlier in "$folder"/shard-*-of-*/match.json; do
        [[ ! -e $earlier || $earlier == *-of-"$shards"/match.json ]] ||
            refuse "${earlier%/*} is not one of $shards shards; give the same number again, or name another folder"
    done
    mkdir -p "$folder" || exit 2
}
