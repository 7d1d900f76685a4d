package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// Encode turns a user's value into the JSON to store. It refuses what it could
// not give back unchanged.
func Encode[T any](value T) (string, error) {
	text, err := encode(value)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrBadData, err)
	}
	if !utf8.ValidString(text) || replacedBytes[T](text) {
		return "", fmt.Errorf("%w: it holds text that is not UTF-8; use []byte for binary values", ErrBadData)
	}
	return text, nil
}

func encode[T any](value T) (string, error) {
	if raw, ok := any(value).(json.RawMessage); ok && json.Valid(raw) {
		return string(raw), nil
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(&value) // or it would pass over a MarshalJSON with a pointer receiver
	return strings.TrimSuffix(b.String(), "\n"), err
}

// replacedBytes detects that encoding/json has silently replaced invalid UTF-8.
// It writes an escape for that, and the character itself for a true U+FFFD, so
// the escape does not survive a second round.
func replacedBytes[T any](text string) bool {
	const escape = `\ufffd`
	if !strings.Contains(text, escape) {
		return false
	}
	var back T
	if Decode(text, &back) != nil {
		return false
	}
	again, err := encode(back)
	return err == nil && strings.Count(again, escape) < strings.Count(text, escape)
}

// Decode reads stored JSON. Numbers with no type of their own become
// json.Number, so that none is rounded.
func Decode[T any](text string, into *T) error {
	if raw, ok := any(into).(*json.RawMessage); ok {
		*raw = json.RawMessage(text)
		return nil
	}
	d, _ := decoders.Get().(*decoder)
	d.text.Reset(text)
	err := d.Decode(into)
	if err == nil && len(text) < 64<<10 && !d.More() {
		decoders.Put(d)
	}
	return err
}

// Only a json.Decoder can keep numbers whole, and making one costs more than
// decoding a small job.
type decoder struct {
	*json.Decoder
	text strings.Reader
}

var decoders = sync.Pool{New: func() any {
	d := new(decoder)
	d.Decoder = json.NewDecoder(&d.text)
	d.UseNumber()
	return d
}}
