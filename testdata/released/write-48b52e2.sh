#!/usr/bin/env bash
# Wrote the files beside it, with the released build (commit 48b52e2) on the PATH as foothold.
# They stand for what users have stored, so no later build may write them again.
# internal/dev/endtoend/stored_test.go resumes and reads them.
set -euo pipefail
cd "$(dirname "$0")"
starter() { git show 48b52e2:examples/python/bot.py; }
pack() { tar -c --sort=name --owner=0 --group=0 "$1" | gzip -9n >"$1.tar.gz" && rm -r "$1"; }

# A class of two bots that work, one that does not build, and a student who sent nothing.
mkdir -p class/download/{"Ada Quill_501","Işıl Öz_502","Cy Reed_503"}_assignsubmission_file
starter >"class/download/Ada Quill_501_assignsubmission_file/bot.py"
{ starter && echo "# Another file, and so another player."; } >"class/download/Işıl Öz_502_assignsubmission_file/bot.py"
echo "def broken(:" >"class/download/Cy Reed_503_assignsubmission_file/bot.py"
printf '%s\n' "First name,Last name,Email address" Ada,Quill,ada@example.com Işıl,Öz,isil@example.com \
  Cy,Reed,cy@example.com Di,Moss,di@example.com >class/roster.csv
echo "foothold class download --out results --roster roster.csv --aliases --size 5 --depth 1 --skip accuracy" >class/command
(cd class && bash command)
pack class

# A match of a bot that reads a file, cut inside a record, with the list of the bot's files among its logs.
mkdir -p roster/ada
starter >roster/ada/bot.py
echo 1 >roster/ada/weights.txt
printf '%s\n' name,command,dir "Ada,python3 bot.py,ada" Medium,medium, >roster/bots.csv
echo "foothold match --roster bots.csv --size 5 --depth 1 --games 8 --concurrency 1 --pgn games.pgn --resume" >roster/command
(cd roster && bash command && foothold report games.pgn --csv - | cut -d, -f1-12 >standings.csv)
truncate -s $(($(wc -c <roster/games.pgn) * 9 / 16)) roster/games.pgn
pack roster

mkdir proofs
foothold solve --size 6 --threads 1 --journal proofs/cotanak.journal
foothold solve --game towers --size 7 --threads 1 --journal proofs/towers.journal
foothold solve --game towers --size 6 --threads 1 --certificate proofs/towers.certificate

# browser.json is the localStorage of that build's static site in Chromium, after a finished game, a loaded record
# with a side line, and a game with a hint. internal/board/web/stored_test.go opens it.
