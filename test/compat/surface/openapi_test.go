package surface

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/diff"
	oasload "github.com/oasdiff/oasdiff/load"
)

// severities are where Pawl's promise differs from oasdiff's defaults.
var severities = map[string]checker.Level{
	// A field that is left out when it is empty is read by callers all the same.
	checker.ResponseOptionalPropertyRemovedId: checker.ERR,
	checker.OptionalResponseHeaderRemovedId:   checker.ERR,
	// Generated clients take their names from these.
	checker.APIOperationIdRemovedId: checker.ERR,
	checker.APISchemasRemovedId:     checker.ERR,
	// Callers are told to expect new phases, causes and reasons, and may rely on the old.
	checker.ResponsePropertyEnumValueAddedId:   checker.INFO,
	checker.ResponsePropertyEnumValueRemovedId: checker.ERR,
}

func routeBreaks(t *testing.T, old, now string) (breaks []string) {
	parse := func(document string) *oasload.SpecInfo {
		spec, err := openapi3.NewLoader().LoadFromData([]byte(document))
		must(t, err)
		return &oasload.SpecInfo{Source: oasload.NewSource("openapi.json"), Spec: spec}
	}
	changes, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), parse(old), parse(now))
	must(t, err)
	config := checker.NewConfig(checker.GetAllChecks(), checker.WithSeverityLevels(severities))
	for _, change := range checker.CheckBackwardCompatibilityUntilLevel(config, changes, sources, checker.WARN) {
		breaks = append(breaks, fmt.Sprintf("%s %s: %s [%s]",
			change.GetOperation(), change.GetPath(), change.GetUncolorizedText(checker.NewDefaultLocalizer()), change.GetId()))
	}
	return breaks
}

func indented(t *testing.T, document []byte) string {
	var text bytes.Buffer
	must(t, json.Indent(&text, bytes.TrimSpace(document), "", " "))
	return text.String() + "\n"
}

func TestTheOpenAPICheckTellsBreaksFromAdditions(t *testing.T) {
	const sample = `{"openapi": "3.1.0", "info": {"title": "Sample", "version": "1"},
	"paths": {"/jobs": {"post": {
		"operationId": "add-job",
		"parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 1000}}],
		"requestBody": {"content": {"application/json": {"schema": {
			"type": "object", "required": ["type"], "properties": {"type": {"type": "string"}, "queue": {"type": "string"}}}}}},
		"responses": {"201": {"description": "Created", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Job"}}}}}}}},
	"components": {"schemas": {"Job": {"type": "object", "required": ["id"], "properties": {
		"id": {"type": "string"}, "error": {"type": "string"}, "phase": {"type": "string", "enum": ["ready", "done"]}}}}}}`
	judges(t, sample, routeBreaks, map[string]edit{
		"a new route":               {`"paths": {`, `"paths": {"/nodes": {"get": {"responses": {"200": {"description": "OK"}}}},`, ""},
		"a new optional parameter":  {`"parameters": [`, `"parameters": [{"name": "wait", "in": "query", "schema": {"type": "boolean"}},`, ""},
		"a new field in the answer": {`"error":`, `"node": {"type": "string"}, "error":`, ""},
		"a new phase":               {`"ready",`, `"ready", "parked",`, ""},
		"a higher limit":            {"1000", "2000", ""},
		"a moved route":             {`"/jobs"`, `"/tasks"`, "api-path-removed"},
		"a renamed operation":       {"add-job", "create-job", "api-operation-id-removed"},
		"a renamed schema":          {`Job"`, `Task"`, "api-schema-removed"},
		"a renamed parameter":       {`"limit"`, `"most"`, "request-parameter-removed"},
		"a lower limit":             {"1000", "100", "max-decreased"},
		"a field made required":     {`["type"]`, `["type", "queue"]`, "became-required"},
		"a renamed request field":   {`"queue"`, `"lane"`, "request-property-removed"},
		"a renamed optional field":  {`"error"`, `"failure"`, "response-optional-property-removed"},
		"another type of field":     {`"id": {"type": "string"}`, `"id": {"type": "integer"}`, "type-changed"},
		"a renamed phase":           {`"ready"`, `"queued"`, "enum-value-removed"},
		"another status":            {`"201"`, `"200"`, "response-success-status-removed"},
	})
}
