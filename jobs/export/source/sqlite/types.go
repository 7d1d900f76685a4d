package sqlite

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"zombiezen.com/go/sqlite"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

// columnOf picks the first kind that all the values seen have: the declared
// one, or else the narrowest.
func columnOf(name, declared string, seen []value) export.Column {
	var candidates []export.Kind
	if kind, ok := declaredKind(declared); ok {
		candidates = append(candidates, kind)
	}
	if len(seen) > 0 {
		candidates = append(candidates, export.Int, export.Float, export.Decimal, export.Bytes)
	}
	column := export.Column{Name: name}
	for _, kind := range candidates {
		if !slices.ContainsFunc(seen, func(v value) bool { return !v.is(kind) }) {
			column.Kind = kind
			break
		}
	}
	if column.Kind == export.Instant && slices.ContainsFunc(seen, value.hasNanoseconds) {
		column.Scale = 9
	}
	return column
}

func declaredKind(declared string) (export.Kind, bool) {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(declared, part) })
	}
	switch {
	case has("BOOL"):
		return export.Bool, true
	case has("DATETIME", "TIMESTAMP"):
		return export.Instant, true
	case has("DATE"):
		return export.Date, true
	case has("TIME"):
		return export.Time, true
	case has("JSON"):
		return export.JSON, true
	case has("INT"):
		return export.Int, true
	case has("REAL", "FLOA", "DOUB", "NUMERIC", "DECIMAL"):
		return export.Float, true
	case has("BLOB"):
		return export.Bytes, true
	}
	return export.Text, false
}

func (v value) is(kind export.Kind) (ok bool) {
	number := v.class == sqlite.TypeInteger || v.class == sqlite.TypeFloat
	switch kind {
	case export.Bool:
		ok = v.class == sqlite.TypeInteger && (string(v.text) == "0" || string(v.text) == "1")
	case export.Int:
		ok = v.class == sqlite.TypeInteger
	case export.Float:
		_, ok = cell.Float(v.text)
		ok = ok && number
	case export.Decimal:
		ok = number
	case export.Date:
		_, ok = cell.Date(v.text)
	case export.Time:
		_, ok = cell.Time(v.text)
	case export.Instant:
		_, ok = v.instant()
	case export.JSON:
		ok = v.class != sqlite.TypeBlob && json.Valid(v.text)
	case export.Bytes:
		ok = v.class == sqlite.TypeBlob
	default:
	}
	return ok
}

// layouts are those of SQLite's date functions, for which no zone means UTC.
var layouts = []string{
	time.DateTime, time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05",
	"2006-01-02 15:04", "2006-01-02T15:04", time.DateOnly,
}

func (v value) instant() (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, string(v.text)); err == nil {
			return t.UTC(), true
		}
	}
	return time.Time{}, false
}

func (v value) hasNanoseconds() bool {
	t, _ := v.instant()
	return t.Nanosecond()%1000 != 0
}

// convert appends the value in the form of kind, if that differs from how it is stored.
func convert(dst []byte, v value, kind export.Kind) ([]byte, bool) {
	switch {
	case v.class == sqlite.TypeBlob && kind != export.Bytes:
		return cell.AppendHex(dst, v.text), true
	case kind == export.Bool && v.is(kind):
		return strconv.AppendBool(dst, v.text[0] == '1'), true
	case kind == export.Instant:
		if t, ok := v.instant(); ok {
			return cell.AppendInstant(dst, t), true
		}
	}
	return nil, false
}
