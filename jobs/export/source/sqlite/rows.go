package sqlite

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	driver "modernc.org/sqlite"
	"zombiezen.com/go/sqlite"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

// SQLite types values, not columns, so a column's kind is read off its first rows.
const (
	sampleRows  = 1000
	sampleBytes = 4 << 20
)

// A value is as SQLite stores it, with numbers as text.
type value struct {
	class sqlite.ColumnType
	text  []byte
}

type rows struct {
	conn      *sqlite.Conn
	statement *sqlite.Stmt
	done      bool
	columns   []export.Column
	sample    [][]value // read ahead and not yet returned
	values    []value
	buffers   [][]byte // for values that change on the way out
	row       [][]byte
}

func (r *rows) describe(declared []driver.ColumnInfo) error {
	width := r.statement.ColumnCount()
	for size := 0; len(r.sample) < sampleRows && size < sampleBytes; {
		values := make([]value, width)
		if err := r.read(values); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		r.sample = append(r.sample, values)
		for _, v := range values {
			size += len(v.text) + 32
		}
	}
	if len(declared) != width {
		return errors.New("the schema changed while the query started")
	}
	for i := range width {
		var seen []value
		for _, values := range r.sample {
			if values[i].class != sqlite.TypeNull {
				seen = append(seen, values[i])
			}
		}
		r.columns = append(r.columns, columnOf(declared[i].Name, strings.ToUpper(declared[i].DeclType), seen))
	}
	r.values, r.buffers, r.row = make([]value, width), make([][]byte, width), make([][]byte, width)
	return nil
}

func (r *rows) read(values []value) error {
	if r.done { // another step would start the query again
		return io.EOF
	}
	more, err := r.statement.Step()
	if r.done = !more; err != nil {
		return classify(err)
	} else if r.done {
		return io.EOF
	}
	for i := range values {
		class, text := r.statement.ColumnType(i), values[i].text[:0]
		switch class {
		case sqlite.TypeInteger:
			text = strconv.AppendInt(text, r.statement.ColumnInt64(i), 10)
		case sqlite.TypeFloat:
			text = cell.AppendFloat(text, r.statement.ColumnFloat(i), 64)
		case sqlite.TypeText, sqlite.TypeBlob:
			size := r.statement.ColumnLen(i)
			text = slices.Grow(text, size+1)[:size] // never nil, which is NULL
			r.statement.ColumnBytes(i, text)
		case sqlite.TypeNull:
		}
		values[i] = value{class, text}
	}
	return nil
}

func (r *rows) Columns() []export.Column { return r.columns }

func (r *rows) Next() ([][]byte, error) {
	values := r.values
	if len(r.sample) > 0 {
		values, r.sample = r.sample[0], r.sample[1:]
	} else if err := r.read(values); err != nil {
		return nil, err
	}
	for i, v := range values {
		r.row[i] = v.text
		if v.class == sqlite.TypeNull {
			r.row[i] = nil
		} else if converted, ok := convert(r.buffers[i][:0], v, r.columns[i].Kind); ok {
			r.buffers[i], r.row[i] = converted, converted
		}
	}
	return r.row, nil
}

func (r *rows) Close() error {
	if r.statement != nil {
		_ = r.statement.Finalize() // repeats the error of the last step
	}
	return r.conn.Close()
}
