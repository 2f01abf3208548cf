package calls

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheLabAnswersEveryKindOfPosition(t *testing.T) {
	s := New(Config{})
	defer s.Close()
	const passes, over, wide = `"game":"cotanak","fen":"rrr1/rrrr/bbrr/bbbr b"`, `"game":"cotanak","fen":"rrrr/rrrr/bbrr/bbbr b"`, `"game":"towers","fen":"r6g/8/8/3rg3/8/8/8/g6r r"`
	for _, test := range [][3]string{
		{"lab-tree", passes, `"move":"pass"`},
		{"lab-tree", over, `"value":-10006,"bound":"exact","over":true`},
		{"lab-tree", wide + `,"depth":6,"noPruning":true`, `{"nodes":3000000,"iterations":[]}`},
		{"lab-terms", passes, `[{"move":"pass","value":-10006,"line":["pass","d4"]}]`},
		{"lab-terms", over, `"moves":[]`},
		{"lab-terms", wide + `,"strategy":"hard","weights":{"territory":1}`, `"weights":{"territory":10,`},
		{"lab-counts", over + `,"table":true`, `"table":true,"nodes":1}`},
		{"lab-playouts", passes + `,"playouts":3`, `{"steps":13,"moves":["pass"],`},
		{"lab-playouts", over + `,"playouts":3`, `{"steps":0,"moves":[],"growth":[],`},
		{"lab-playouts", over + `,"playouts":100001`, "use 1 to 100000"},
		{"lab-playout", passes + `,"playouts":3,"step":8`, `{"number":2,"firstStep":5,`},
		{"lab-playout", passes + `,"playouts":3,"step":99`, `{"number":3,"firstStep":9,`},
		{"lab-playout", over + `,"playouts":3,"step":1`, `null`},
		{"lab-exact", passes, `[{"move":"pass","margin":-6}]`},
		{"lab-choices", passes, `{}`},
		{"lab-counts", over, `"nodes":1}`},
		{"lab-tree", over + `,"depth":7`, "use 1 to 6"},
		{"lab-tree", over + `,"strategy":"easy"`, "no fixed formula"},
		{"lab-pair", over + `,"weights":{"mobility":31}`, "use -30 to 30"},
	} {
		answer, refused := s.Call(t.Context(), test[0], []byte(`{"strategy":"weighted","depth":3,`+test[1]+`}`))
		if refused != nil {
			answer = refused
		}
		if got, err := json.Marshal(answer); err != nil || !strings.Contains(string(got), test[2]) {
			t.Errorf("%s of %s: got %.300s, want %s", test[0], test[1], got, test[2])
		}
	}
}
