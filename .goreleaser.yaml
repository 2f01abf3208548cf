# These settings need GoReleaser 2.6 or later, for archives' formats.
version: 2
project_name: foothold

before:
  hooks:
    - go run ./internal/dev/site site

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # -buildvcs stamps the version and the commit, whatever GOFLAGS says.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: program
    wrap_in_directory: true
    files: [LICENSE, README.md, CHANGELOG.md, docs, examples]
    format_overrides:
      - goos: windows
        formats: [zip]

  # The page as static files is the same for every system, so it has an archive of its own.
  - id: site
    meta: true
    name_template: "{{ .ProjectName }}_{{ .Version }}_site"
    formats: [zip]
    files: [LICENSE, site]

# Archives are built here, and published by hand.
release:
  disable: true
changelog:
  disable: true
