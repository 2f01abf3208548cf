package grade

import (
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func TestMarksAreReadOrRefused(t *testing.T) {
	for _, text := range []string{
		"Search = 32.5, rules=10", "rules=10 search=32.5", "rules=10;search=32.5", " rules: 10, search:32.5\r\n",
	} {
		var marks Marks
		if err := marks.UnmarshalText([]byte(text)); err != nil || marks.String() != "rules=10,search=32.5" {
			t.Errorf("%q: got %v, %v", text, marks, err)
		}
	}
	for text, want := range map[string]string{
		"": "not a step", "rules": "not a step", "rules=-1": "not a step", "rules=NaN": "not a step", "rules=Inf": "not a step",
		"rules=7,5": `"5" is not`, "serch=5": "no step", "rules=1,rules=2": "twice", "rules=10,": "no spaces",
	} {
		if err := new(Marks).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMarksWeightTheTotalAndGradescope(t *testing.T) {
	var plain Result
	for i, score := range []float64{1, 0.38, 1} {
		step := stepf(check.OK, score, "")
		step.Step = StepNames()[i]
		plain.add(step)
	}
	weighted := plain.Weighted(Marks{rulesStep: 10, searchStep: 35})
	if got := weighted.Summary(); got != "The score is 23.3 of 45: rules 10 of 10, search 13.3 of 35." {
		t.Error(got)
	}
	if got := weighted.Gradescope(); got.Score != 23.3 || got.Tests[1].MaxScore != 35 || got.Tests[2].MaxScore != 0 {
		t.Errorf("Gradescope is told %+v", got)
	}
	if got := plain.Weighted(nil).Summary(); got != plain.Summary() || plain.Score != 2.38 {
		t.Errorf("with no marks: %s", got)
	}
}

func TestMarksChangeTheKeyOnlyWhereTheyChangeAStep(t *testing.T) {
	with := func(marks Marks) Config {
		config := DefaultConfig(position.New(position.Cotanak))
		config.Marks = marks
		return config
	}
	plain := with(nil)
	if with(Marks{searchStep: 9}).Key() != plain.Key() || with(Marks{pruningStep: 1}).Key() == plain.Key() || plain.OutOf() != 5 {
		t.Error("the weights count, or the fault for no nodes does not")
	}
	deepening := with(Marks{deepeningStep: 2.5, rulesStep: 1})
	if plain.asks(deepeningStep) || !deepening.asks(deepeningStep) || deepening.Key() == plain.Key() || deepening.OutOf() != 3.5 {
		t.Errorf("the steps are %v and %v", plain.Steps(), deepening.Steps())
	}
}

func TestAConfigIsDescribedWithoutItsSeed(t *testing.T) {
	start, _ := position.Start(position.Towers, 5)
	config := DefaultConfig(start)
	config.Strategy, config.Depth, config.Seed, config.Marks = search.Grabber, 3, 4711, Marks{searchStep: 5}
	if got := config.Flags(); !slices.Equal(got, strings.Fields("--game towers --size 5 --strategy=grabber --depth 3 --marks search=5")) {
		t.Errorf("got %q", got)
	}
	for _, config.Strategy = range search.Strategies() {
		if config.Strategy.HasFormula() && strings.Contains(config.FormulaText(), "scores .") {
			t.Errorf("the formula of %v has no words", config.Strategy)
		}
	}
}
