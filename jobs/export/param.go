package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pawl/pawl/jobs/export/internal/cell"
)

const maxParamBytes = 4096

// A ParamType says which values a parameter takes.
type ParamType string

// The types of parameters. Each reaches the source as the [Kind] of its name.
const (
	TextParam    ParamType = "text"    // UTF-8 without NUL
	IntParam     ParamType = "int"     // -42; fits an int64
	DecimalParam ParamType = "decimal" // 1234.5
	BoolParam    ParamType = "bool"    // true or false
	DateParam    ParamType = "date"    // 2026-01-31
	InstantParam ParamType = "instant" // 2026-01-31T09:30:00Z; without an offset, in the report's zone
)

// A Param is a value that an order gives to a report's query, which refers to
// it as :Name.
type Param struct {
	// Name is up to 64 letters, digits and underscores, and starts with no digit.
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Type        ParamType `json:"type"` // TextParam if empty
	// Default stands in when an order has no value. Without one, the value is
	// NULL if the parameter is Optional, and the order is refused if not.
	Default  *string  `json:"default,omitempty"`
	Optional bool     `json:"optional,omitempty"`
	Choices  []string `json:"choices,omitempty"` // if any, the only values allowed
}

// Params are an order's values, by name and as text of up to 4,096 bytes.
type Params map[string]string

// UnmarshalJSON also takes numbers, with all their digits, and booleans. A null
// counts as no value.
func (p *Params) UnmarshalJSON(data []byte) error {
	if !utf8.Valid(data) { // package json would replace the bytes without a word
		return errors.New("parameters must be in UTF-8")
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return errors.New("parameters must be a JSON object")
	}
	*p = make(Params, len(fields))
	for name, raw := range fields {
		value := string(raw)
		switch raw[0] {
		case 'n':
			continue
		case '{', '[':
			return fmt.Errorf("parameter %.64q must be a string, a number or a boolean", name)
		case '"':
			if err := json.Unmarshal(raw, &value); err != nil {
				return err
			}
		}
		(*p)[name] = value
	}
	return nil
}

var (
	paramName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)
	decimal   = regexp.MustCompile(`^(?:\+|(-))?0*(\d+(?:\.\d+)?)$`)
)

// A paramForm reads a type's values into the form of their kind.
type paramForm struct {
	kind    Kind
	example string
	parse   func(text string, zone *time.Location) (string, bool)
}

var paramForms = map[ParamType]paramForm{
	TextParam: {Text, "UTF-8 text without NUL", func(s string, _ *time.Location) (string, bool) {
		return s, utf8.ValidString(s) && !strings.ContainsRune(s, 0)
	}},
	IntParam: {Int, "a whole number of 64 bits", func(s string, _ *time.Location) (string, bool) {
		n, err := strconv.ParseInt(s, 10, 64)
		return strconv.FormatInt(n, 10), err == nil
	}},
	DecimalParam: {Decimal, "a number like 1234.5", func(s string, _ *time.Location) (string, bool) {
		return decimal.ReplaceAllString(s, "$1$2"), decimal.MatchString(s)
	}},
	BoolParam: {Bool, "true or false", func(s string, _ *time.Location) (string, bool) {
		b, err := strconv.ParseBool(s)
		return strconv.FormatBool(b), err == nil
	}},
	DateParam: {Date, "a date like 2026-01-31", func(s string, _ *time.Location) (string, bool) {
		_, ok := cell.Date([]byte(s))
		return s, ok
	}},
	InstantParam: {Instant, "a time like 2026-01-31T09:30:00Z, in the years 1 to 9999 and not skipped by a clock change", parseInstant},
}

// parseInstant reads a time without an offset as one in zone, and a date as the
// start of that day there.
func parseInstant(s string, zone *time.Location) (string, bool) {
	s = strings.Replace(s, " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		t, err := time.ParseInLocation(layout, s, zone)
		if err != nil {
			continue
		}
		// Package time moves a clock that the zone skips, in either direction.
		written, _ := time.ParseInLocation(layout, s, time.UTC)
		skipped := t.Format(layout) != written.Format(layout)
		if skipped && layout == time.DateOnly { // the day begins when the clocks have changed
			_, t = t.ZoneBounds()
			skipped = false
		}
		t = t.UTC()
		return t.Format(time.RFC3339Nano), !skipped && t.Year() >= 1 && t.Year() <= 9999
	}
	return "", false
}

func (p Param) validate() error {
	if !paramName.MatchString(p.Name) {
		return errors.New("a parameter's name is up to 64 letters, digits and underscores, and starts with no digit")
	}
	if _, known := paramForms[p.Type]; !known {
		return fmt.Errorf("type %q is not one of %s", p.Type, list(slices.Sorted(maps.Keys(paramForms))))
	}
	for _, choice := range p.Choices {
		if _, err := p.parse(choice, time.UTC); err != nil {
			return fmt.Errorf("the choice %w", err)
		}
	}
	if p.Default != nil {
		if _, err := p.parse(*p.Default, time.UTC); err != nil {
			return fmt.Errorf("the default %w", err)
		}
	}
	return nil
}

func (p Param) parse(text string, zone *time.Location) (string, error) {
	if len(text) > maxParamBytes {
		return "", fmt.Errorf("%.20q... is longer than %d bytes", text, maxParamBytes)
	}
	form := paramForms[p.Type]
	value, ok := form.parse(text, zone)
	if !ok {
		return "", fmt.Errorf("%.64q is not %s", text, form.example)
	}
	if len(p.Choices) > 0 && !slices.ContainsFunc(p.Choices, func(choice string) bool {
		choice, _ = form.parse(choice, zone)
		return choice == value
	}) {
		return "", fmt.Errorf("%.64q is not one of %s", text, list(p.Choices))
	}
	return value, nil
}

// bind checks values against params and returns an argument for each of those.
func bind(params []Param, values Params, zone *time.Location) ([]Arg, error) {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no parameter %.64q; the parameters are: %s", name, list(names))
		}
	}
	args := make([]Arg, len(params))
	for i, p := range params {
		args[i] = Arg{Name: p.Name, Kind: paramForms[p.Type].kind}
		text, given := values[p.Name]
		if !given && p.Default != nil {
			text, given = *p.Default, true
		}
		var err error
		switch {
		case given:
			if args[i].Value, err = p.parse(text, zone); err != nil {
				return nil, fmt.Errorf("parameter %s: %w", p.Name, err)
			}
		case p.Optional:
			args[i].Null = true
		default:
			return nil, fmt.Errorf("parameter %s (%s) needs a value", p.Name, p.Type)
		}
	}
	return args, nil
}

func list[S ~string](names []S) string {
	if len(names) == 0 {
		return "none"
	}
	text := string(names[0])
	for _, name := range names[1:] {
		text += ", " + string(name)
	}
	return text
}
