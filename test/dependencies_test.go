package test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAProgramOnPostgreSQLLinksNothingHeavy(t *testing.T) {
	linked := func(packages ...string) string {
		out, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, packages...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	core, exporter := linked("../orchestrator", "../persistence/postgres"), linked("../cmd/exporter")
	for _, heavy := range []string{"modernc.org/sqlite", "format/xlsx", "parquet-go", "minio-go", "go-redis", "amqp091", "cobra", "otel/sdk"} {
		if strings.Contains(core, heavy) || !strings.Contains(exporter, heavy) {
			t.Errorf("%s should be linked by the exporter, and not by the core", heavy)
		}
	}
}
