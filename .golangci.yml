version: "2"
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, revive, unconvert, unparam]
  settings:
    # A switch over the games has no default, so that a new game is pointed to each one.
    exhaustive:
      default-signifies-exhaustive: true
    errcheck:
      # Commands write through a writer that keeps its first error, checked once at the end.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
