#!/bin/sh
# Reads its next move from the file that it is given: a cell, or "crash".
while read -r command _; do
  case $command in
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    quit) exit ;;
    go)
      read -r move <"$1"
      if [ "$move" = crash ]; then
        echo "IndexError: no such cell" >&2
        exit 1
      fi
      echo "<b>process $$</b>" >&2
      echo "info depth 3 score cp 41 pv $move d2"
      echo "bestmove $move"
      ;;
  esac
done
