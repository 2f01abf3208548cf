package player

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const ms = time.Millisecond

func TestTimeControls(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "tc=10+0.1", "5": "tc=5+0", "0+0.5": "tc=0+0.5", "1:30+1": "tc=90+1", "40/10": "tc=40/10+0",
		"40/2:00 + 500ms": "tc=40/120+0.5", "0:00.5": "tc=0.5+0",
		"0": "", "0+0": "", "0/10": "", "40/0+1": "", "1:": "", "+1": "", "1/2/3": "", "-1+2": "", "10+": "",
	} {
		var limit Limit
		if err := limit.Set("tc", text); limit.String() != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", text, limit, err, want)
		}
	}
}

func TestTimeAllowed(t *testing.T) {
	for name, test := range map[string]struct {
		limit       Limit
		spent, want []time.Duration
	}{
		"the grace is spent once": {Limit{Base: 1000 * ms, Increment: 10 * ms}, []time.Duration{1090 * ms, 0}, []time.Duration{1100 * ms, 20 * ms}},
		"only an increment":       {Limit{Increment: 500 * ms}, []time.Duration{200 * ms, 0}, []time.Duration{600 * ms, 900 * ms}},
		"periods":                 {Limit{Moves: 2, Base: 900 * ms}, []time.Duration{300 * ms, 500 * ms, 0}, []time.Duration{1000 * ms, 700 * ms, 1100 * ms}},
		"a movetime and a clock":  {Limit{Base: 80 * ms, MoveTime: 50 * ms}, []time.Duration{50 * ms, 0}, []time.Duration{150 * ms, 130 * ms}},
		"no time":                 {Limit{Nodes: 1}, []time.Duration{0}, []time.Duration{time.Minute}},
	} {
		clock := NewClock(test.limit)
		var got []time.Duration
		for _, spent := range test.spent {
			got = append(got, clock.allowed(Allowances{Grace: 100 * ms, Deadline: time.Minute}))
			clock.Charge(spent)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}
