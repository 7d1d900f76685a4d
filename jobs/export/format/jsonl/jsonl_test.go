package jsonl_test

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/format/jsonl"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		kind        export.Kind
		value, want string
	}{
		{export.Text, exporttest.Null, "null"},
		{export.Text, "", `""`},
		{export.Text, "007", `"007"`},
		{export.Bool, "false", "false"},
		{export.Int, "9007199254740993", "9007199254740993"},
		{export.Int, "007", `"007"`},
		{export.Decimal, "0.10000000000000000000001", "0.10000000000000000000001"},
		{export.Float, "NaN", `"NaN"`},
		{export.Instant, "2026-01-02T03:04:05Z", `"2026-01-02T03:04:05Z"`},
		{export.JSON, "{\n \"n\": 1e400 }", `{"n":1e400}`},
		{export.JSON, "{broken", `"{broken"`},
		{export.Bytes, "\xff\x00", `"/wA="`},
	} {
		got := string(exporttest.Encode(t, jsonl.Format{}, exporttest.Column(c.kind, c.value)))
		if want := `{"v":` + c.want + "}\n"; got != want {
			t.Errorf("%q gave %s, want %s", c.value, got, want)
		}
	}
}

func TestEveryCharacterReadsBackInKeysAndValues(t *testing.T) {
	text := "日本😀\u2028"
	for c := range rune(128) {
		text += string(c)
	}
	file := exporttest.Encode(t, jsonl.Format{}, exporttest.Table{
		Columns: []export.Column{{Name: text}, {Name: "b"}}, Values: [][]string{{text, "x"}},
	})
	var object map[string]string
	if err := json.Unmarshal(file, &object); err != nil || object[text] != text || object["b"] != "x" {
		t.Errorf("%s: %v", file, err)
	}
}

func TestTextInAnotherEncodingIsRefusedByName(t *testing.T) {
	_, err := jsonl.Format{}.Encode(io.Discard, exporttest.Column(export.Text, "ok", "caf\xe9").Rows())
	exporttest.WantError(t, err, `row 2, column "v"`, "UTF-8")
}
