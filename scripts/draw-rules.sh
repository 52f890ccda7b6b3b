#!/usr/bin/env bash
# Redraws the diagrams of the rules pages in docs/games.
# Usage: scripts/draw-rules.sh PROGRAMS_FOLDER [OUTPUT_FOLDER]
set -euo pipefail

programs=${1:?usage: draw-rules.sh PROGRAMS_FOLDER [OUTPUT_FOLDER]}
out=${2:-$(dirname "$0")/../docs/images}

# draw NAME GAME POSITION: the position, and the one after each of its moves.
draw() {
    "$programs/quintile" render --game "$2" --sheet --columns 3 --out "$out/$1.svg" "$3"
}

draw hexquint-win hexquint '5/6/3b3/2b1w3/2bww4/3wb3/1bw4/6/5 w 10 10 moves g7'
draw hexquint-capture hexquint '5/6/2w4/3b4/2wb1bbw1/4w3/7/6/5 w 11 11 moves e4e5'
draw hexquint-swap hexquint-swap 'startpos moves e5 swap'
draw quad-win quad '8/8/8/2bb4/1bww1w2/3b4/8/w7 w 11 11 moves e4'

draw hexnut-drop hexnut 'startpos moves d4'
draw hexnut-slide hexnut 'startpos moves b2c2'
draw hexnut-carry hexnut 'startpos moves d3d4:c3'
draw hexnut-chain hexnut '2bbbww/1wwwbw1/wbbww2/bb5 b 1 2'
draw hexnut-ko hexnut-ko 'startpos moves d3d4:c3'

draw babylon-moves babylon 'a1,a2,b1,b3,c2,d3 w moves a1b1 b3d3'

draw diydraughts-build diydraughts 'startpos moves T@b2+P@b2 T@b3'
draw diydraughts-capture diydraughts '3w/3B/WBBw w 17 9 17 7 0 moves b2:e2:e4'
draw diydraughts-opened diydraughts 'wb/WB w 18 9 18 9 0 moves T@d2+b2:d2'
draw diydraughts-count diydraughts 'WwbbWW/wWBbbB w 0 0 0 0 0'

# show NAME GAME POSITION [FLAG…]: only the last position, unless the flags ask for more.
show() {
    "$programs/quintile" render --game "$2" --out "$out/$1.svg" "${@:3}"
}

show hive-place hive 'bQ../bA1bG1./.wS1wQ w Base -' --pick wA1
show hive-pinned hive 'bQ../bA1wA1wQ w Base -' --pick wA1
show hive-gate hive '..bQbS1/wA1bG1../.wQwS1. w Base -' --pick wA1
show hive-queen hive 'bQ../bA1bG1./.wS1wQ w Base -' --pick wQ
show hive-spider hive 'bQ../bA1bG1./.wQwS1 w Base -' --pick wS1
show hive-beetle hive 'bQbA1wB1/wQ(bS1bB1). w Base -' --pick wB1
show hive-grasshopper hive '.bQbS1./wG1wQbA1wS1/wA1... w Base -' --pick wG1
show hive-ant hive 'bQ../bS1bG1./.wQwA1 w Base -' --pick wA1
show hive-mosquito hive-m 'bQbG1wM/wQbB1. w Base+M -' --pick wM
show hive-ladybug hive-l 'bQbA1../.wQbS1wL w Base+L -' --pick wL
show hive-pillbug hive-p 'bQbA1/wQwP w Base+P -' --pick bA1
draw hive-win hive '.bA1wG1wA1/wS1bQ../wQbS1.. w Base - moves wA1,bQ-'

show six-circle six 'startpos moves d2 a2 a2 c3 d1 d4 e2 c2 b4 b5 e4 a2 g4' --from 12
draw six-capture six 'bww4/wbbwwbb/wbwb3/bbw4 w 0 0 moves f4e5'
draw ringo-turn ringo 'startpos moves b2c3'
show ringo-win ringo 'startpos moves d3d1 b4e2 d3f2 b3c6 d5g2 c5e3 d2' --from 6
show cubeo-move cubeo '(w2)2/(w1)(b1)(b2) w 4 4 0,0' --pick 0,1
draw cubeo-merge cubeo '(w2)2/(w3)(b1)(b2)/(w1)2 w 3 4 0,-1 moves 2,0,1+>0,0'
draw exxit-dance exxit '2b/(wBBW)(bB)1/bww w 7 5 33 0 0,0 moves 0,-1-2,-1'
draw exxit-enlarge exxit '2b/ww(BW)/bww w 7 7 33 0 0,0 moves +2,-1'
show mambo-kill mambo 'startpos moves b2brr c3rrb b3rbr' --from 1
show pentup-levels pentup 'startpos moves W@f6f7g7g8h8 V@g6h6i6i7i8 I@e5f5g5h5i5 P@g7g8h6h7h8' --from 3
draw sprouts-game sprouts-2 'startpos moves 1:1 1b:3b 2:2 2a:5a'
show sprouts-regions sprouts 'startpos moves 1:1=2 3:8a 4:5 4:6 10a:11b=1 5:5=1 2:2=1 4b:12a 1a:13b'

show trax-tiles trax "startpos moves @0+ B1/ C1\\" --from 1
show trax-forced trax "startpos moves @0/ A0+ B1\\" --from 2
show trax-illegal trax "startpos moves @0/ A2+ A0/ @1/ A0+ C1+ C0\\ D1/ C5/ D2+ D5\\"
show trax-loop trax "startpos moves @0/ B1\\ A2\\" --from 2
show trax-line trax "startpos moves @0+ B1/ B0/ C1+ D1+ E1\\ E2\\ F2+ G2+ H2+" --from 9
