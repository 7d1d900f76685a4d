package mysql

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/cell"
)

type rows struct {
	db        *sql.DB
	conn      *sql.Conn
	statement *sql.Stmt
	result    *sql.Rows
	stop      context.CancelFunc
	running   uint64 // the id of the connection, until its result has been read

	columns []export.Column
	targets []any // of *field, as Scan wants them
	row     [][]byte
}

func (r *rows) describe() error {
	types, err := r.result.ColumnTypes()
	if err != nil {
		return err
	}
	r.row = make([][]byte, len(types))
	for i, t := range types {
		column := columnOf(t)
		r.columns = append(r.columns, column)
		r.targets = append(r.targets, &field{
			kind: column.Kind, bits: t.DatabaseTypeName() == "BIT", buffer: []byte{}, value: &r.row[i],
		})
	}
	return nil
}

func (r *rows) Columns() []export.Column { return r.columns }

func (r *rows) Next() ([][]byte, error) {
	if !r.result.Next() {
		if err := r.result.Err(); err != nil {
			return nil, classify(err)
		}
		r.running = 0
		return nil, io.EOF
	}
	return r.row, r.result.Scan(r.targets...)
}

func columnOf(t *sql.ColumnType) export.Column {
	column := export.Column{Name: t.Name()}
	switch name := t.DatabaseTypeName(); name {
	case "UNSIGNED BIGINT", "BIT":
		column.Kind, column.Precision = export.Decimal, 20
	case "DECIMAL":
		precision, scale, _ := t.DecimalSize()
		column.Kind, column.Precision, column.Scale = export.Decimal, int(max(precision, scale)), int(scale)
	case "FLOAT", "DOUBLE":
		column.Kind = export.Float
	case "DATE":
		column.Kind = export.Date
	case "TIME":
		column.Kind = export.Time
	case "DATETIME":
		column.Kind = export.Timestamp
	case "TIMESTAMP":
		column.Kind = export.Instant
	case "JSON":
		column.Kind = export.JSON
	case "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB", "GEOMETRY", "VECTOR":
		column.Kind = export.Bytes
	default:
		if name == "YEAR" || strings.HasSuffix(name, "INT") {
			column.Kind = export.Int
		}
	}
	return column
}

// A field scans one column into the form of its kind.
type field struct {
	kind   export.Kind
	bits   bool
	buffer []byte
	value  *[]byte
}

func (f *field) Scan(src any) error {
	b := f.buffer[:0]
	switch v := src.(type) {
	case nil:
		*f.value = nil
		return nil
	case int64:
		b = strconv.AppendInt(b, v, 10)
	case uint64:
		b = strconv.AppendUint(b, v, 10)
	case float32:
		b = cell.AppendFloat(b, float64(v), 32)
	case float64:
		b = cell.AppendFloat(b, v, 64)
	case []byte:
		b = f.appendBytes(b, v)
	default:
		return fmt.Errorf("the driver gave a value of type %T", src)
	}
	f.buffer, *f.value = b, b
	return nil
}

func (f *field) appendBytes(b, v []byte) []byte {
	if f.bits {
		var n uint64
		for _, c := range v {
			n = n<<8 | uint64(c)
		}
		return strconv.AppendUint(b, n, 10)
	}
	switch f.kind {
	case export.Decimal: // ZEROFILL pads a number for display
		for len(v) > 1 && v[0] == '0' && v[1] != '.' {
			v = v[1:]
		}
	case export.Time:
		v = trimFraction(v)
	case export.Timestamp, export.Instant:
		if _, ok := cell.Date(v[:min(10, len(v))]); !ok || len(v) < 19 {
			break // a zero date
		}
		b = append(b, trimFraction(v)...)
		b[10] = 'T'
		if f.kind == export.Instant {
			b = append(b, 'Z')
		}
		return b
	default:
	}
	return append(b, v...)
}

func trimFraction(v []byte) []byte {
	if bytes.IndexByte(v, '.') < 0 {
		return v
	}
	return bytes.TrimSuffix(bytes.TrimRight(v, "0"), []byte("."))
}

func argument(arg export.Arg) any {
	switch {
	case arg.Null:
		return nil
	case arg.Kind == export.Bool:
		return arg.Value == "true"
	case arg.Kind == export.Instant:
		return strings.Replace(strings.TrimSuffix(arg.Value, "Z"), "T", " ", 1)
	case arg.Kind == export.Int:
		if n, ok := cell.Int([]byte(arg.Value)); ok {
			return n
		}
	}
	return arg.Value
}
