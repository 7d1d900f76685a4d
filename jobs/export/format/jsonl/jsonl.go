// Package jsonl writes exports as JSON Lines.
package jsonl

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

const flushAt = 256 << 10

// Format writes an object for each row, with keys in the order of the columns
// and numbers with all their digits.
type Format struct{}

// Extension implements export.Format.
func (Format) Extension() string { return ".jsonl" }

// MediaType implements export.Format.
func (Format) MediaType() string { return "application/jsonl" }

// Encode implements export.Format.
func (Format) Encode(w io.Writer, rows export.Rows) (export.Summary, error) {
	return export.Summary{}, encode(w, rows)
}

func encode(w io.Writer, rows export.Rows) error {
	columns := rows.Columns()
	keys := make([][]byte, len(columns))
	for i, column := range columns {
		keys[i] = append(appendString([]byte{','}, []byte(column.Name)), ':')
	}
	if len(keys) > 0 {
		keys[0] = keys[0][1:]
	}
	var out []byte
	for number := int64(1); ; number++ {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			_, err = w.Write(out)
			return err
		} else if err != nil {
			return err
		}
		out = append(out, '{')
		for i, v := range row {
			if columns[i].Kind != export.Bytes && !utf8.Valid(v) {
				return cell.Refuse(number, columns[i].Name, cell.NotUTF8)
			}
			out = appendValue(append(out, keys[i]...), v, columns[i].Kind)
		}
		if out = append(out, '}', '\n'); len(out) >= flushAt {
			if _, err := w.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
}

func appendValue(dst, v []byte, kind export.Kind) []byte {
	if v == nil {
		return append(dst, "null"...)
	}
	switch kind {
	case export.Bool:
		if _, ok := cell.Bool(v); ok {
			return append(dst, v...)
		}
	case export.Int, export.Decimal, export.Float:
		if cell.IsNumber(v) {
			return append(dst, v...)
		}
	case export.JSON:
		if buffer := bytes.NewBuffer(dst); json.Compact(buffer, v) == nil {
			return buffer.Bytes()
		}
	case export.Bytes:
		return append(base64.StdEncoding.AppendEncode(append(dst, '"'), v), '"')
	default:
	}
	return appendString(dst, v)
}

// appendString quotes valid UTF-8. Unlike encoding/json it does not allocate.
func appendString(dst, v []byte) []byte {
	const digits = "0123456789abcdef"
	dst = append(dst, '"')
	start := 0
	for i, c := range v {
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, start = append(dst, v[start:i]...), i+1
		switch c {
		case '"', '\\':
			dst = append(dst, '\\', c)
		case '\n':
			dst = append(dst, '\\', 'n')
		case '\r':
			dst = append(dst, '\\', 'r')
		case '\t':
			dst = append(dst, '\\', 't')
		default:
			dst = append(dst, '\\', 'u', '0', '0', digits[c>>4], digits[c&15])
		}
	}
	return append(append(dst, v[start:]...), '"')
}
