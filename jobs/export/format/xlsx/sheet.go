package xlsx

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

const (
	// flushAt is also how much of a sheet is seen before its widths are chosen.
	flushAt            = 512 << 10
	minWidth, maxWidth = 8, 60
)

// A table spreads rows over sheets. It reads one row ahead, so that a result
// that just fills a sheet does not get an empty one after it.
type table struct {
	rows    export.Rows
	columns []export.Column
	letters []string
	widths  []int
	next    [][]byte // nil after the last row
	number  int64    // of next

	out, line, scratch []byte
}

func newTable(rows export.Rows) *table {
	t := &table{rows: rows, columns: rows.Columns()}
	for i := range t.columns {
		letters := ""
		for n := i + 1; n > 0; n = (n - 1) / 26 {
			letters = string(rune('A'+(n-1)%26)) + letters
		}
		t.letters = append(t.letters, letters)
	}
	t.widths = make([]int, len(t.columns))
	return t
}

func (t *table) advance() (err error) {
	t.number++
	if t.next, err = t.rows.Next(); errors.Is(err, io.EOF) {
		t.next, err = nil, nil
	}
	return err
}

func (t *table) writeSheet(w io.Writer, capacity int) error {
	started := false
	flush := func() error {
		if !started {
			started = true
			if _, err := w.Write(t.head()); err != nil {
				return err
			}
		}
		_, err := w.Write(t.out)
		t.out = t.out[:0]
		return err
	}
	if err := t.appendHeader(); err != nil {
		return err
	}
	for line := 2; line <= capacity && t.next != nil; line++ {
		if !started {
			t.measure()
		}
		if err := t.appendRow(line); err != nil {
			return err
		}
		if len(t.out) >= flushAt {
			if err := flush(); err != nil {
				return err
			}
		}
		if err := t.advance(); err != nil {
			return err
		}
	}
	t.out = append(t.out, "</sheetData></worksheet>"...)
	return flush()
}

// head is what comes before a sheet's rows.
func (t *table) head() []byte {
	b := []byte(prolog + `<worksheet xmlns="` + mainSchema + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`)
	for i, width := range t.widths {
		b = fmt.Appendf(b, `<col min="%[1]d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, min(max(width+3, minWidth), maxWidth))
	}
	return append(b, "</cols><sheetData>"...)
}

func (t *table) appendHeader() error {
	t.out = append(t.out, `<row r="1">`...)
	for i, column := range t.columns {
		name := []byte(column.Name)
		if reason := refusal(name); reason != "" {
			return fmt.Errorf("the name of column %d: %s", i+1, reason)
		}
		t.out = appendText(fmt.Appendf(t.out, `<c r="%s1"`, t.letters[i]), name, heading)
		t.widths[i] = max(t.widths[i], textWidth(name))
	}
	t.out = append(t.out, "</row>"...)
	return nil
}

func (t *table) appendRow(line int) error {
	t.line = strconv.AppendInt(t.line[:0], int64(line), 10)
	t.out = append(append(append(t.out, `<row r="`...), t.line...), `">`...)
	for i, v := range t.next {
		if v == nil {
			continue
		}
		column := &t.columns[i]
		t.out = append(append(append(append(t.out, `<c r="`...), t.letters[i]...), t.line...), '"')
		if out, ok := appendTyped(t.out, v, column); ok {
			t.out = out
			continue
		}
		if column.Kind == export.Bytes {
			t.scratch = cell.AppendHex(t.scratch[:0], v)
			v = t.scratch
		}
		if reason := refusal(v); reason != "" {
			return cell.Refuse(t.number, column.Name, reason)
		}
		t.out = appendText(t.out, v, general)
	}
	t.out = append(t.out, "</row>"...)
	return nil
}

func (t *table) measure() {
	for i, v := range t.next {
		width := textWidth(v)
		switch c := t.columns[i]; c.Kind {
		case export.Timestamp, export.Instant:
			width = len("2006-01-02 15:04:05")
		case export.Bytes:
			width = 2 + 2*len(v)
		case export.Int, export.Decimal:
			// Too narrow a number shows as ####, and later rows have longer ids.
			width = max(width+1, 9+c.Scale)
		default:
		}
		t.widths[i] = max(t.widths[i], width)
	}
}

func textWidth(v []byte) int {
	width := 0
	for _, r := range string(v[:min(len(v), 4*maxWidth)]) {
		if width++; r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana) {
			width++
		}
	}
	return width
}
