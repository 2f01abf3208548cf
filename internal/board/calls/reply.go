package calls

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

type replyRequest struct {
	Match match `json:"match"`
	// StandIn has Foothold make this one move in place of the player.
	StandIn bool `json:"standIn"`
	// Seed, if not 0, makes the choice that a new engine with that seed would.
	Seed uint64 `json:"seed"`
}

// botNote is what is shown beside a bot's move.
type botNote struct {
	play.Thought
	Foothold play.Opinion `json:"foothold"`
}

type replied struct {
	change
	Note *botNote `json:"note,omitempty"`
}

func (s *Service) reply(ctx context.Context, request replyRequest) (answer replied, err error) {
	answer.change, err = request.Match.edit(func(g *play.Game) (err error) {
		var move position.Move
		switch player := g.Mover(); {
		case g.Over():
			return play.ErrOver
		case player == play.Human:
			return errors.New("it is a person's move")
		case request.StandIn:
			move, err = s.choose(ctx, play.Adviser, g.Position(), g.ThinkTime(), request.Seed)
			g.Assisted = true
		case player.IsBot():
			move, answer.Note, err = s.askBot(ctx, g)
		default:
			move, err = s.choose(ctx, player, g.Position(), g.ThinkTime(), request.Seed)
		}
		if err != nil {
			return err
		}
		return g.Play(move)
	})
	return answer, err
}

func (s *Service) choose(
	ctx context.Context, player play.Player, p position.Position, thinkTime time.Duration, seed uint64,
) (position.Move, error) {
	return with(ctx, s.players, func(engine *search.Engine) (position.Move, error) {
		options := engine.Options()
		options.Seed = seed
		if err := engine.SetOptions(options); err != nil {
			return position.NoMove, err
		}
		if seed != 0 {
			engine.NewGame()
		}
		return player.Choose(ctx, engine, p, s.players.share(thinkTime))
	})
}

func (s *Service) bots() []play.Player {
	if s.config.Bots == nil {
		return []play.Player{}
	}
	return s.config.Bots.Players()
}

// askBot starts only what the command line named: a request can do no more than pick from that list.
func (s *Service) askBot(ctx context.Context, g *play.Game) (position.Move, *botNote, error) {
	if name := g.Mover().BotName(); !slices.Contains(s.bots(), g.Mover()) {
		return position.NoMove, nil, refusal("noSuchBot", fmt.Errorf("no bot named %q was given with --bot", name)).with(facts{"name": name})
	}
	move, thought, err := s.config.Bots.Move(ctx, g)
	if err != nil {
		return move, nil, err
	}
	own, err := with(ctx, s.players, func(engine *search.Engine) (play.Opinion, error) {
		return play.Score(ctx, engine, g.Position(), move)
	})
	return move, &botNote{thought, own}, err
}

type advice struct {
	Move position.Move `json:"move"`
}

func (s *Service) hint(ctx context.Context, request place) (advice, error) {
	p, err := request.position()
	if err != nil {
		return advice{}, err
	}
	move, err := s.choose(ctx, play.Adviser, p, play.ThinkTime, 0)
	return advice{move}, err
}
