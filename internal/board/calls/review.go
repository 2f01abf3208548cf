package calls

import (
	"context"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/search"
)

func reviewing[Answer any](ctx context.Context, s *Service, work func(review.Reviewer) (Answer, error)) (Answer, error) {
	return with(ctx, s.analysts, func(engine *search.Engine) (Answer, error) {
		return work(review.Reviewer{Engine: engine, Nodes: s.config.ReviewNodes})
	})
}

type reviewRequest struct {
	Match match `json:"match"`
	// Findings are those of the call before.
	Findings []review.Finding `json:"findings"`
}

type reviewed struct {
	Findings []review.Finding `json:"findings"`
	// Verdicts has a place for each move, which is nil until the move is judged. They replace
	// those of the call before, since a proof in the opening can correct the estimates after it.
	Verdicts []*review.Verdict `json:"verdicts"`
}

// review goes one step further back through a game, so that the page can show its verdicts and stop it.
func (s *Service) review(ctx context.Context, request reviewRequest) (reviewed, error) {
	g, err := request.Match.replay()
	if err != nil {
		return reviewed{}, err
	}
	start, moves, opening := g.Positions()[0], g.Moves(), 0
	if from := request.Match.Source; from != nil {
		opening = from.Opening
	}
	findings, err := reviewing(ctx, s, func(r review.Reviewer) ([]review.Finding, error) {
		return r.Step(ctx, start, moves, request.Findings)
	})
	if err != nil {
		return reviewed{}, err
	}
	verdicts, err := review.Reconcile(start, moves, findings, opening)
	answer := reviewed{findings, make([]*review.Verdict, len(moves)-len(verdicts))}
	for i := range verdicts {
		answer.Verdicts = append(answer.Verdicts, &verdicts[i])
	}
	return answer, err
}

// verdictRequest is about one move of a position. Verdict is the review's, for the calls that build on it.
type verdictRequest struct {
	place
	Move    string         `json:"move"`
	Verdict review.Verdict `json:"verdict"`
}

// retry scores another move on the review's own scale.
func (s *Service) retry(ctx context.Context, request verdictRequest) (review.Verdict, error) {
	p, move, err := request.positionAndMove(request.Move)
	if err != nil {
		return review.Verdict{}, err
	}
	return reviewing(ctx, s, func(r review.Reviewer) (review.Verdict, error) { return r.Retry(ctx, p, request.Verdict, move) })
}

func (s *Service) explain(ctx context.Context, request verdictRequest) (review.Explanation, error) {
	p, err := request.position()
	if err != nil {
		return review.Explanation{}, err
	}
	return reviewing(ctx, s, func(r review.Reviewer) (review.Explanation, error) { return r.Explain(ctx, p, request.Verdict) })
}
