// Command go is a starter bot for both games, built on Foothold's rules.
//
//	go build -o bot ./examples/go
//	foothold check ./bot
//	foothold match ./bot medium
//
// This file speaks the protocol. Make the bot stronger in player.go.
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/position"
)

type bot struct {
	game position.Game
	size int // 0 is the game's own
	now  position.Position
}

func main() {
	b := bot{now: position.New(position.Cotanak)}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Fields(strings.ToLower(lines.Text()))
		if len(words) == 0 {
			continue
		}
		if words[0] == "quit" {
			return
		}
		if err := b.obey(words[0], words[1:]); err != nil {
			fmt.Println("info string error:", err)
		}
	}
}

// obey ignores the commands that it does not know.
func (b *bot) obey(command string, words []string) (err error) {
	switch command {
	case "ugi":
		fmt.Println("id name Go starter\nugiok")
	case "isready":
		fmt.Println("readyok")
	case "setoption":
		switch after(words, "name") {
		case "game":
			b.game, err = position.ParseGame(after(words, "value"))
		case "size":
			b.size, err = strconv.Atoi(after(words, "value"))
		}
	case "position":
		b.now, err = b.readPosition(words)
	case "go":
		err = b.answerGo(words)
	}
	return err
}

// readPosition reads "startpos" or "fen FEN", then any "moves".
func (b *bot) readPosition(words []string) (position.Position, error) {
	start, moves, _ := strings.Cut(strings.Join(words, " "), "moves")
	p, err := position.Start(b.game, b.size)
	if !strings.Contains(start, "startpos") {
		p, err = position.ParseFEN(b.game, strings.TrimPrefix(start, "fen"))
	}
	if err != nil {
		return p, err
	}
	return p.PlayText(strings.Fields(moves)...)
}

func (b *bot) answerGo(words []string) error {
	if depth := number(words, "perft", 0); depth > 0 {
		total, err := b.now.Divide(context.Background(), depth, func(move position.Move, count uint64) {
			fmt.Printf("%v: %d\n", move, count)
		})
		fmt.Println("Nodes searched:", total)
		return err
	}
	// With no limit this comes to half a second, so "stop" is never long in waiting.
	clock := number(words, [...]string{"p1time", "p2time"}[b.now.Turn()], 12_500)
	allowed := time.Duration(number(words, "movetime", clock/20)) * time.Millisecond
	if len(words) == 2 && words[0] == "depth" { // A depth alone is searched to its end.
		allowed = 24 * time.Hour
	}
	ctx, cancel := context.WithTimeout(context.Background(), allowed*8/10)
	defer cancel()
	fmt.Println("bestmove", choose(ctx, b.now, number(words, "depth", maxDepth)))
	return nil
}

// after is the word that follows a name, or "".
func after(words []string, name string) string {
	if i := slices.Index(words, name); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}

func number(words []string, name string, otherwise int) int {
	if n, err := strconv.Atoi(after(words, name)); err == nil {
		return n
	}
	return otherwise
}
