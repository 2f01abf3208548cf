package cli

type gradeCommand struct{}
