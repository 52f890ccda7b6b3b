#!/bin/sh
# A UGI engine with the one fault that its argument names. In its game each move counts one, and the third wins.
fault=$1 count=0 searching=false

answer() {
    searching=false
    echo "info depth 1 nodes 1 time 0 nps 1"
    if [ "$fault" = illegal-later ] && [ "$count" = 2 ]; then echo "bestmove two"; else echo "bestmove one"; fi
}

think() {
    searching=true
    [ "$fault" != deaf ] || sleep 600
}

while read -r line; do
    # shellcheck disable=SC2086 # The line is split into its words.
    set -- $line
    case $fault:$line in
        exits:*) exit 3 ;;
        anonymous:ugi) echo ugiok ;;
        bad-default:ugi) printf 'id name mock\nid author tests\noption name Hash type spin default 0 min 1\nugiok\n' ;;
        *:ugi) printf 'id name mock\nid author tests\noption name Hash type spin default 1 min 1\nugiok\n' ;;
        isready-stops:isready) ! $searching || answer; echo readyok ;;
        *:isready) echo readyok ;;
        *:"position startpos") count=0 ;;
        *:"position startpos moves "*) count=$(($# - 3)) ;;
        ignores-fen:"position fen "*) ;;
        *:"position fen "*) count=$3 ;;
        *:"query p1turn") if [ $((count % 2)) = 0 ]; then echo "response true"; else echo "response false"; fi ;;
        *:"query gameover") if [ "$count" = 3 ]; then echo "response true"; else echo "response false"; fi ;;
        never-wins:"query result") echo "response none" ;;
        *:"query result") if [ "$count" = 3 ]; then echo "response p1win"; else echo "response none"; fi ;;
        dies-of-unknown-queries:query*) exit 1 ;;
        *:"query fen") echo "response $count" ;;
        *:"query moves") echo "response one" ;;
        moves-twice:"go nodes "*) answer; answer ;;
        wrong-clock:"go p1time 3600000 "*) think ;;
        *:"go infinite" | *:"go movetime 600000") think ;;
        *:go*) answer ;;
        moves-when-idle:stop) answer ;;
        *:stop) ! $searching || answer ;;
        stays:quit) ;;
        *:quit) exit 0 ;;
    esac
done
[ "$fault" != stays ] || sleep 600
