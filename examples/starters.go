// Package examples holds the starter bots, from which "foothold new" takes the rules and the protocol.
package examples

import "embed"

// Starters is the source of each bot that is one file.
//
//go:embed python/bot.py java/Bot.java cpp/bot.cpp
var Starters embed.FS
