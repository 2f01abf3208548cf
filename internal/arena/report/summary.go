package report

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// Summary is the result of a set of games. Its JSON is a stable interface for scripts.
type Summary struct {
	Games  int     `json:"games"`
	Boards []Board `json:"boards"`
	// Anchor is the player whose Elo is 0. If it is empty, the mean is 0.
	Anchor string `json:"anchor"`
	// Players are in the order given, not by rank.
	Players  []Player  `json:"players"`
	Pairings []Pairing `json:"pairings"`
	RedWins  int       `json:"red_wins"`
	Draws    int       `json:"draws"`
	RedLoses int       `json:"red_losses"`
	// DoubleForfeits were lost by both sides, and are in none of the three counts above.
	DoubleForfeits int                     `json:"double_forfeits"`
	Endings        map[pgn.Termination]int `json:"endings"`
	SPRT           *SPRT                   `json:"sprt,omitempty"`
	// Records is set when the games were read from files.
	Records *Records `json:"records,omitempty"`
	// Notes are what a reader should know before trusting the figures.
	Notes []string `json:"notes"`
}

// Board is a game at one size, and how many games were played on it.
type Board struct {
	Game  position.Game `json:"game"`
	Size  int           `json:"size"`
	Games int           `json:"games"`
}

// Score is how a player did, against everyone or against one opponent.
type Score struct {
	Games  int     `json:"games"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Points float64 `json:"points"`
	// Share is points for each game, from 0 to 1.
	Share float64 `json:"score"`
	// Elo is nil where the games give none.
	Elo *rating.Estimate `json:"elo"`
	// Margin is the mean for one game, in cells.
	Margin rating.Estimate `json:"margin"`
	Pairs  PairCounts      `json:"pairs"`
	// PlayedMargin is the mean over the PlayedGames, which nobody forfeited. It is nil if there are none.
	PlayedGames  int              `json:"played_games"`
	PlayedMargin *rating.Estimate `json:"played_margin"`
	// DoubleForfeits are among the Losses, and were lost by the opponent too.
	DoubleForfeits int `json:"double_forfeits"`
}

// PairCounts is pairs of games, each decided by its two margins added.
type PairCounts struct {
	Won      int             `json:"won"`
	Tied     int             `json:"tied"`
	Lost     int             `json:"lost"`
	WonShare rating.Estimate `json:"won_share"`
}

// Player is one line of the standings.
type Player struct {
	Name string `json:"name"`
	// Rank goes by Share, then by Margin. Equals have the same one.
	Rank int `json:"rank"`
	Score
	Forfeits   int                     `json:"forfeits"`
	ForfeitsBy map[pgn.Termination]int `json:"forfeits_by"`
	// MeanDepth and MeanTimeMS are for one move. Each is nil if the records do not give it.
	MeanDepth  *float64 `json:"mean_depth"`
	MeanTimeMS *float64 `json:"mean_time_ms"`
	// Fingerprints counts the games that each version of the bot's files played.
	Fingerprints map[string]int `json:"fingerprints"`
}

// Pairing is the games between two players, from the first one's view.
type Pairing struct {
	Player   string `json:"player"`
	Opponent string `json:"opponent"`
	Score
	Pentanomial   rating.Pairs     `json:"pentanomial"`
	NormalisedElo *rating.Estimate `json:"normalised_elo"`
	LOS           float64          `json:"los"`
}

// SPRT is a sequential test of the first player against the second.
type SPRT struct {
	rating.SPRT
	rating.SPRTResult
}

// Standings is the players by rank.
func (s *Summary) Standings() []Player {
	return slices.SortedStableFunc(slices.Values(s.Players), func(a, b Player) int { return cmp.Compare(a.Rank, b.Rank) })
}

// WriteJSON writes the summary as one object.
func (s *Summary) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}
