package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestSpansAreSentOnlyWhenAskedFor(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 "
	for variables, want := range map[string]string{
		"":                                     "false <nil>",
		"OTEL_SERVICE_NAME=reports":            "false <nil>",
		endpoint + "OTEL_TRACES_EXPORTER=none": "false <nil>",
		endpoint:                               "true <nil>",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=http://127.0.0.1:1/v1/traces": "true <nil>",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":                     "true <nil>",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=udp":                      `false the OTLP protocol is "udp"; use http/protobuf or grpc`,
	} {
		t.Run(variables, func(t *testing.T) {
			inEmptyFolder(t, nil)
			for variable := range strings.FieldsSeq(variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			exporter, err := spanExporter(t.Context())
			if got := fmt.Sprint(exporter != nil, err); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if exporter != nil {
				_ = exporter.Shutdown(t.Context())
			}
		})
	}
}
