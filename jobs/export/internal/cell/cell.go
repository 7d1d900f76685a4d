// Package cell reads values in the text forms that export.Kind describes,
// without allocating. Each function reports whether the value has the form.
package cell

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
)

// Refuse is the error for a value that a format can hold neither natively nor
// as text. It names the place and leaves the value out, since errors are
// stored, logged and announced.
func Refuse(row int64, column, reason string) error {
	return fmt.Errorf("row %d, column %q: %s", row, column, reason)
}

// NotUTF8 is the reason to refuse text in another encoding.
const NotUTF8 = "the text is not valid UTF-8; convert it or cast it to a binary type in the query"

// AppendHex appends bytes as \x and hexadecimal digits.
func AppendHex(dst, v []byte) []byte {
	return hex.AppendEncode(append(dst, '\\', 'x'), v)
}

// AppendFloat appends the shortest text that reads back as f.
func AppendFloat(dst []byte, f float64, bits int) []byte {
	switch abs := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case abs != 0 && (abs < 1e-4 || abs >= 1e15):
		return strconv.AppendFloat(dst, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, bits)
}

// Bool reads true or false.
func Bool(v []byte) (value, ok bool) {
	return string(v) == "true", string(v) == "true" || string(v) == "false"
}

// A Number is a number in JSON's grammar, taken apart.
type Number struct {
	Negative        bool
	Whole, Fraction []byte
	Exponent        bool
}

// ParseNumber reads a number as JSON writes it. That rules out leading zeros,
// which mark a code rather than a quantity.
func ParseNumber(v []byte) (n Number, ok bool) {
	if len(v) > 0 && v[0] == '-' {
		n.Negative, v = true, v[1:]
	}
	n.Whole, v = cutDigits(v)
	if len(n.Whole) == 0 || (len(n.Whole) > 1 && n.Whole[0] == '0') {
		return n, false
	}
	if len(v) > 0 && v[0] == '.' {
		if n.Fraction, v = cutDigits(v[1:]); len(n.Fraction) == 0 {
			return n, false
		}
	}
	if len(v) > 1 && v[0]|0x20 == 'e' {
		n.Exponent, v = true, v[1:]
		if len(v) > 1 && (v[0] == '+' || v[0] == '-') {
			v = v[1:]
		}
		_, v = cutDigits(v)
	}
	return n, len(v) == 0
}

// IsNumber reports whether ParseNumber accepts v.
func IsNumber(v []byte) bool {
	_, ok := ParseNumber(v)
	return ok
}

// Int reads an integer that fits an int64.
func Int(v []byte) (int64, bool) {
	n, ok := ParseNumber(v)
	if !ok || n.Exponent || n.Fraction != nil {
		return 0, false
	}
	if len(n.Whole) > 18 {
		i, err := strconv.ParseInt(string(v), 10, 64)
		return i, err == nil
	}
	var i int64
	for _, c := range n.Whole {
		i = i*10 + int64(c-'0')
	}
	if n.Negative {
		i = -i
	}
	return i, true
}

// Float reads a float, NaN or an infinity. It rejects an integer that a float64
// would round, which SQLite allows in a column of floats.
func Float(v []byte) (float64, bool) {
	n, ok := ParseNumber(v)
	if !ok && string(v) != "NaN" && string(v) != "Infinity" && string(v) != "-Infinity" {
		return 0, false
	}
	f, err := strconv.ParseFloat(string(v), 64)
	if ok && len(n.Whole) > 15 && n.Fraction == nil && !n.Exponent {
		return f, err == nil && strconv.FormatFloat(f, 'f', 0, 64) == string(v)
	}
	return f, err == nil
}

func cutDigits(v []byte) (digits, rest []byte) {
	i := 0
	for i < len(v) && v[i]-'0' <= 9 {
		i++
	}
	return v[:i], v[i:]
}
