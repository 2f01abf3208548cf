version: 2
project_name: foothold

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # -buildvcs stamps the version and the commit, whatever GOFLAGS says.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    files: [LICENSE, README.md, docs, examples]
    format_overrides:
      - goos: windows
        formats: [zip]

# Archives are built here, and published by hand.
release:
  disable: true
changelog:
  disable: true
