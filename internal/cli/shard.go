package cli

import (
	"fmt"
	"strconv"
	"strings"
)

// parseShard reads --shard I/N. Without the flag, both numbers are 0.
func parseShard(text string) (shard, shards int, err error) {
	if text == "" {
		return 0, 0, nil
	}
	first, second, _ := strings.Cut(text, "/")
	shard, errFirst := strconv.Atoi(first)
	shards, errSecond := strconv.Atoi(second)
	if errFirst != nil || errSecond != nil || shard < 1 || shard > shards {
		return 0, 0, fmt.Errorf("--shard: %.80q is not I/N with I from 1 to N, such as 2/8", text)
	}
	return shard, shards, nil
}
