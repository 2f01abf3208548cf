package protocol_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/foothold/protocol"
)

func ExampleServe() {
	script := strings.NewReader(`
		setoption game towers
		position startpos moves d5
		query moves
	`)
	config := protocol.Config{Settings: protocol.DefaultSettings()}
	if err := protocol.Serve(context.Background(), script, os.Stdout, config); err != nil {
		log.Fatal(err)
	}
	// Output: response b2 c3 d4 e5 f6 g7
}

func ExampleSettings_Set() {
	settings := protocol.DefaultSettings()
	fmt.Println(settings.Set("threads", "4"), settings.Search.Threads)
	fmt.Println(settings.Set("level", "11"))
	// Output:
	// <nil> 4
	// Level cannot be "11": use 1 to 10
}
