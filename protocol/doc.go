// Package protocol is the engine's side of the Universal Game Interface (UGI),
// the game-neutral form of UCI. [Serve] holds one conversation, and [Options]
// declares what it can be told to change. docs/engine-authors/protocol.md is the reference.
package protocol
