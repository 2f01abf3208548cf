// Package programs seats a person's own bots at the board. Each is started afresh for each game, so that an edit shows at once.
package programs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

const (
	// mostThinking bots search at once, and mostWaiting more stay alive between their moves.
	mostThinking, mostWaiting = 4, 8
	// mostStderr is how many bytes of a move's stderr are kept, and mostLine how many characters of its line.
	mostStderr, mostLine = 2000, 200
)

// allowances are generous: no clock runs, and a bot may be one that is being debugged.
var allowances = player.Allowances{Startup: 30 * time.Second, Grace: 30 * time.Second, Deadline: time.Minute}

// Bots implements [play.Bots].
type Bots struct {
	players  []player.Player
	thinking *semaphore.Weighted

	mutex sync.Mutex
	// waiting has the one that moved longest ago first.
	waiting []seated
}

type seat struct {
	game string
	side position.Side
}

type seated struct {
	seat
	*player.Bot
}

// Seat is the players whom some texts name, with a person for an empty one.
// Those that the board cannot play by itself become the bots.
func Seat(texts ...string) (players []play.Player, bots *Bots, err error) {
	players = make([]play.Player, len(texts))
	var commands []string
	var places []int
	for i, text := range texts {
		players[i], err = play.Named(cmp.Or(text, play.Human.String()))
		if err != nil || players[i].IsBot() {
			commands, places = append(commands, text), append(places, i)
		}
	}
	if bots, err = Read(commands...); err != nil {
		return nil, nil, err
	}
	for i, bot := range bots.Players() {
		players[places[i]] = bot
	}
	return players, bots, nil
}

// Read is [New] for players as they are spelt.
func Read(texts ...string) (*Bots, error) {
	players := make([]player.Player, len(texts))
	for i, text := range texts {
		var err error
		if players[i], err = player.ParsePlayer(text); err != nil {
			return nil, err
		}
	}
	return New(players...)
}

// New names the players, and starts none of them. It refuses one whose program is not there.
func New(players ...player.Player) (*Bots, error) {
	if err := player.NameAll(players); err != nil {
		return nil, err
	}
	for _, p := range players {
		err := p.Validate()
		if p.IsProgram() {
			_, err = p.Spec().Resolve()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w%s", p.Command, err, p.TypoAdvice())
		}
	}
	return &Bots{players: players, thinking: semaphore.NewWeighted(mostThinking)}, nil
}

// Players implements [play.Bots], in the order given to [New].
func (b *Bots) Players() []play.Player {
	players := []play.Player{}
	for _, p := range b.players {
		players = append(players, play.Bot(p.Name))
	}
	return players
}

// Move implements [play.Bots].
func (b *Bots) Move(ctx context.Context, g *play.Game) (position.Move, play.Thought, error) {
	if err := b.thinking.Acquire(ctx, 1); err != nil {
		return position.NoMove, play.Thought{}, err
	}
	defer b.thinking.Release(1)
	who := b.players[slices.Index(b.Players(), g.Mover())]
	if who.Limit == (player.Limit{}) {
		who.Limit.MoveTime = g.ThinkTime()
	}
	at := seat{g.Identity(), g.Position().Turn()}
	turn := player.NewTurn(g.Positions()[0], g.Moves(), who.Limit)
	config := player.Config{Player: who, Start: turn.Start, Allowances: allowances}
	running, reply, err := ask(ctx, b.take(at), config, turn)
	if fault, ok := errors.AsType[*player.Fault](err); ok {
		err = &play.BotError{Name: who.Name, How: fault.How, Explanation: explain(config, fault, turn)}
	}
	if err != nil {
		return position.NoMove, play.Thought{}, err
	}
	b.keep(seated{at, running})
	return reply.Move, thoughtOf(reply), nil
}

// ask launches the player if it is not running. After an error, nothing is left running.
func ask(ctx context.Context, running *player.Bot, config player.Config, turn *player.Turn) (_ *player.Bot, reply player.Reply, err error) {
	if running == nil {
		if running, err = player.Launch(ctx, config); err != nil {
			return nil, reply, err
		}
		err = running.NewGame(ctx, 1+rand.Uint64N(player.MaxSeed))
	}
	if err == nil {
		reply, err = running.Move(ctx, turn)
	}
	if err != nil {
		return nil, reply, running.Dismiss(ctx, err)
	}
	return running, reply, nil
}

func explain(config player.Config, fault *player.Fault, turn *player.Turn) string {
	message, hints := config.Explain(fault, turn)
	lines := append([]string{config.Name + ": " + message, "Position: " + turn.Now.FEN()}, hints...)
	lines = append(lines, fault.LastWords)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (b *Bots) take(at seat) *player.Bot {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	index := slices.IndexFunc(b.waiting, func(s seated) bool { return s.seat == at })
	if index < 0 {
		return nil
	}
	taken := b.waiting[index].Bot
	b.waiting = slices.Delete(b.waiting, index, index+1)
	return taken
}

// keep makes room by ending the bot that has waited longest. If its game does go on, it is started again.
func (b *Bots) keep(s seated) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.waiting = append(b.waiting, s); len(b.waiting) > mostWaiting {
		b.waiting[0].Close(0)
		b.waiting = slices.Delete(b.waiting, 0, 1)
	}
}

// Close waits for the moves under way, and ends every bot.
func (b *Bots) Close() {
	_ = b.thinking.Acquire(context.Background(), mostThinking) // fails only when its context ends
	var closing sync.WaitGroup
	for _, s := range b.waiting {
		closing.Go(func() { s.Close(player.QuitGrace) })
	}
	closing.Wait()
}

func thoughtOf(reply player.Reply) play.Thought {
	thought := play.Thought{Line: fmt.Sprintf("%.*s", mostLine, textfile.Printable(strings.Join(reply.PV, " ")))}
	switch {
	case reply.Mate:
		thought.Score = fmt.Sprint("mate ", reply.Score)
	case reply.HasScore:
		thought.Score = strconv.Itoa(reply.Score)
	}
	if reply.Depth > 0 {
		thought.Depth = strconv.Itoa(reply.Depth)
	}
	var stderr []string
	for line := range strings.Lines(reply.Stderr[max(0, len(reply.Stderr)-mostStderr):]) {
		stderr = append(stderr, textfile.Printable(strings.TrimRight(line, "\r\n")))
	}
	thought.Stderr = strings.Join(stderr, "\n")
	return thought
}
