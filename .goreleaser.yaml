# These settings need GoReleaser 2.6 or later, for archives' formats.
version: 2
project_name: foothold

before:
  hooks:
    - go run ./internal/dev/site site

builds:
  - &amd64
    id: amd64
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64]
    # -buildvcs stamps the version and the commit, whatever GOFLAGS says.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

  # Its vector kernels need the settings of internal/dev/fastgo.
  - <<: *amd64
    id: arm64
    env: [CGO_ENABLED=0, GOTOOLCHAIN=go1.27.3, GOEXPERIMENT=simd]
    goarch: [arm64]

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
