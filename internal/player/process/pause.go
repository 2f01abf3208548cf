package process

// Pause stops the bot and all its children until [Process.Resume], where [CanPause] is true.
// A bot that keeps undoing it is ended.
func (p *Process) Pause() { p.group.pause(true) }

// PauseSoon costs nothing if the bot is resumed within the next few hundredths of a second.
func (p *Process) PauseSoon() { p.group.pause(false) }

// Resume lets a paused bot run.
func (p *Process) Resume() { p.group.resume() }

// FindChildren looks at once for children, which are otherwise found at intervals.
func (p *Process) FindChildren() { p.group.refresh() }

// NewGame moves the bot to a game's cores, and forgets its earlier escapes from its cores and pauses.
func (p *Process) NewGame(cores []int) { p.group.newGame(cores) }
