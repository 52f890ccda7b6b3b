#!/bin/sh
# A UGI engine that notes its process id and its input in a folder, and at each `go` runs the folder's `on-go`.
cd "$1" || exit 1
echo $$ >>pids
while read -r line; do
  printf '%s\n' "$line" >>log
  case $line in
    ugi)
      echo 'id name <img src=x> Mock'
      echo 'option name Game type string default hexquint'
      echo 'option name Skill type spin default 10 min 0 max 10'
      echo 'option name MultiPV type spin default 1 min 1 max 9'
      echo 'option name Colour type string default red'
      echo ugiok
      ;;
    isready) echo readyok ;;
    go*)
      # shellcheck source=/dev/null
      . ./on-go
      ;;
    quit) exit ;;
  esac
done
