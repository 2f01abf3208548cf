#!/usr/bin/env bash
# Wrote the files beside it, with the released build (commit ba439c9) on the PATH as foothold.
# They stand for what users have stored, so no later build may write them again.
# internal/dev/endtoend/stored_test.go resumes and reads them.
set -euo pipefail
cd "$(dirname "$0")"
mkdir matches statistics training

# Each match is played whole, for its standings, and then cut inside a record as a crash would cut it.
match() {
  local name=matches/$1
  echo "foothold match $2 --concurrency 1 --pgn $1.pgn --resume" >"$name.command"
  (cd matches && bash "$1.command")
  foothold report "$name.pgn" --csv - | cut -d, -f1-12 >"$name.csv"
  truncate -s $(($(wc -c <"$name.pgn") * 9 / 16)) "$name.pgn"
}
match duel "medium 'foothold --strategy limiter' --game towers --size 5 --depth 1 --games 8"
match swiss "easy medium hard grabber --tournament swiss --rounds 2 --games 2 --size 5"
match shard "medium hard classic --games 4 --shard 2/2 --seed 7"
rm -rf matches/*-logs

# A word that is no legal move is passed over, so naming every cell again and again finishes a game.
play() { for _ in {1..25}; do echo {a..e}{1..5}; done | FOOTHOLD_HOME=statistics foothold play --size 5 --seed 1 "$@"; }
play --opponent easy --colour red
play --level 3 --colour blue
play --game towers --opponent medium --colour green
for _ in {1..25}; do echo hint {a..e}{1..5}; done | FOOTHOLD_HOME=statistics foothold play --size 5 --seed 1 --opponent hard --colour red
(cd statistics && FOOTHOLD_HOME=. foothold stats --json >summary.json)

# The second generation is cut inside a game.
foothold train training --generations 2 --games 12 --depth 1 --exact-from 24 --pairs 2
cp training/02.games training/02.finished
truncate -s $(($(wc -c <training/02.games) / 2)) training/02.games
rm training/02.weights
gzip -9n training/01.weights
