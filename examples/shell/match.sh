#!/bin/sh
# A match between two of Foothold's strategies, in nothing but a shell and pipes.
#
#   sh match.sh [FIRST [SECOND [GAMES [GAME]]]]
#   sh match.sh medium hard 10 cotanak
#
# FOOTHOLD names the program, if it is not on the PATH.
set -eu

first=${1:-medium} second=${2:-hard} games=${3:-2} game=${4:-cotanak}
case $games in *[!0-9]*)
	echo "usage: match.sh [FIRST [SECOND [GAMES [GAME]]]]" >&2
	exit 2
	;;
esac

# ask STRATEGY COMMAND prints the last word of the answer about the game so far.
# The engine needs no handshake, and finishes its work when its input ends.
ask() {
	reply=$(printf '%s\n' "position startpos moves $moves" "$2" |
		"${FOOTHOLD:-foothold}" --strict --game "$game" --strategy "$1") || exit
	echo "${reply##* }"
}

# play RED OTHER leaves the game in $moves and $result.
play() {
	moves=
	while move=$(ask "$1" 'go movetime 100') || exit; [ "$move" != '(none)' ]; do
		moves="$moves $move"
		set -- "$2" "$1"
	done
	result=$(ask "$1" 'query result')
}

wins=0 draws=0 losses=0 number=1
while [ "$number" -le "$games" ]; do
	# Red has the advantage, so the players take turns at it.
	if [ $((number % 2)) -eq 1 ]; then
		red=$first other=$second win=p1win
	else
		red=$second other=$first win=p2win
	fi
	play "$red" "$other"
	echo "$number. $red - $other: $result:$moves"
	case $result in
	"$win") wins=$((wins + 1)) ;;
	draw) draws=$((draws + 1)) ;;
	*) losses=$((losses + 1)) ;;
	esac
	number=$((number + 1))
done
echo "$first against $second: won $wins, drew $draws, lost $losses"
