version: "2"

run:
  relative-path-mode: cfg
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nilnesserr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign

  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing

  settings:
    errcheck:
      exclude-functions:
        - (*database/sql.Tx).Rollback
        - (github.com/uptrace/bun.Tx).Rollback
    misspell:
      mode: restricted # comments only
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # QF are matters of taste, and revive checks comments and names.
      checks: [all, -QF*, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    revive:
      rules:
        - name: error-naming
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: var-naming

    # Imports point one way:
    #   cmd -> jobs/export -> orchestrator -> persistence -> jobs -> internal -> states
    # Each rule forbids one layer to the layers on its right. Tests may import upwards.
    depguard:
      rules:
        export:
          files:
            - "${config-path}/{orchestrator,persistence,migrations,internal,states}/**"
            - "${config-path}/jobs/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/pawl/pawl/jobs/export, desc: only cmd is above the export job type }
        orchestrator:
          files:
            - "${config-path}/{persistence,migrations,internal,states}/**"
            - "${config-path}/jobs/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/pawl/pawl/orchestrator, desc: the orchestrator is above this package }
        persistence:
          files:
            - "${config-path}/{migrations,internal,states}/**"
            - "${config-path}/jobs/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/pawl/pawl/persistence, desc: persistence is above this package }
            - { pkg: github.com/uptrace/bun, desc: SQL belongs in persistence }
        jobs:
          files: ["${config-path}/{migrations,internal,states}/**", "!$test"]
          deny:
            - { pkg: github.com/pawl/pawl/jobs, desc: jobs is above this package }
        bottom:
          files: ["${config-path}/{states,internal/testserver}/**", "!$test"]
          deny:
            - { pkg: github.com/pawl/pawl, desc: this package imports no other of Pawl's }
        cmd:
          files: ["$all", "!${config-path}/cmd/**"]
          deny:
            - { pkg: github.com/pawl/pawl/cmd, desc: nothing imports the command }
        public-api:
          files: ["${config-path}/jobs/export/**", "!$test"]
          deny:
            - { pkg: github.com/pawl/pawl/internal, desc: the export job type uses the public API alone }
        light-core:
          files:
            - "${config-path}/{orchestrator,orchestrator/bridge,persistence,jobs}/*.go"
            - "${config-path}/{persistence/postgres,migrations,internal,states}/**"
            - "!$test"
          deny:
            - { pkg: modernc.org/sqlite, desc: &light a program on PostgreSQL must not link it }
            - { pkg: github.com/xuri/excelize, desc: *light }
            - { pkg: github.com/parquet-go, desc: *light }
            - { pkg: github.com/minio, desc: *light }
            - { pkg: github.com/redis, desc: *light }
            - { pkg: github.com/rabbitmq, desc: *light }
            - { pkg: github.com/spf13/cobra, desc: *light }
            - { pkg: go.opentelemetry.io/otel/sdk, desc: *light }

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
