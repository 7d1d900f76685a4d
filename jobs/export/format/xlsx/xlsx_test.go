package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, file []byte) *excelize.File {
	book := must(excelize.OpenReader(bytes.NewReader(file)))
	t.Cleanup(func() { book.Close() })
	return book
}

func TestCellsAreTypedWhereThatIsExact(t *testing.T) {
	const number, text, boolean = excelize.CellTypeUnset, excelize.CellTypeInlineString, excelize.CellTypeBool
	cases := []struct {
		kind  export.Kind
		value string
		typed excelize.CellType
		shown string // if not the value
	}{
		{export.Bool, "true", boolean, "TRUE"},
		{export.Int, "0", number, ""},
		{export.Int, "-999999999999999", number, ""},
		{export.Int, "9007199254740993", text, ""},
		{export.Decimal, "12.50", number, ""},
		{export.Decimal, "12345678901234.56", text, ""},
		{export.Float, "0.5", number, ""},
		{export.Float, "NaN", text, ""},
		{export.Float, "5e-324", text, ""},
		{export.Text, "007", text, ""},
		{export.Text, "=1+1", text, ""},
		{export.Text, " <a> & \r\n\t\x01\x00 _x0041_ _x0041\x01 \uFFFF日本😀 ", text, ""},
		{export.Text, strings.Repeat("é", maxText), text, ""},
		{export.Bytes, "\x00\xff", text, `\x00ff`},
		{export.Date, "1900-03-01", number, ""},
		{export.Date, "1900-02-28", text, ""},
		{export.Date, "infinity", text, ""},
		{export.Time, "23:59:58", number, ""},
		{export.Timestamp, "2026-01-02T03:04:05.000006", number, "2026-01-02 03:04:05"},
		{export.Timestamp, "9999-12-31T23:59:59", number, "9999-12-31 23:59:59"},
		{export.Timestamp, "9999-12-31T23:59:59.999999", text, ""},
		{export.Instant, "2026-01-02T03:04:05+02:00", number, "2026-01-02 03:04:05"},
		{export.Instant, "1850-01-02T05:00:00+02:00", text, ""},
	}
	table := exporttest.Table{Values: make([][]string, 1)}
	for i, c := range cases {
		column := export.Column{Name: fmt.Sprint("c", i), Kind: c.kind}
		if c.kind == export.Decimal {
			column.Scale = 2
		}
		table.Columns, table.Values[0] = append(table.Columns, column), append(table.Values[0], c.value)
	}
	book := open(t, exporttest.Encode(t, Format{}, table))
	for i, c := range cases {
		at := must(excelize.CoordinatesToCellName(i+1, 2))
		if c.shown == "" {
			c.shown = c.value
		}
		typed, shown := must(book.GetCellType("Sheet1", at)), must(book.GetCellValue("Sheet1", at))
		if typed != c.typed || shown != c.shown || must(book.GetCellFormula("Sheet1", at)) != "" {
			t.Errorf("%.40q has type %d and shows %.80q", c.value, typed, shown)
		}
	}
}

func TestTheHeaderIsBoldAndFrozenAboveFittingColumns(t *testing.T) {
	table := exporttest.Table{Values: [][]string{make([]string, 30)}}
	for i := range 30 {
		table.Columns = append(table.Columns, export.Column{Name: fmt.Sprint(i)})
	}
	table.Values[0][1], table.Values[0][29] = strings.Repeat("a", 20), strings.Repeat("a", 500)
	book := open(t, exporttest.Encode(t, Format{}, table))
	if panes := must(book.GetPanes("Sheet1")); !panes.Freeze || panes.YSplit != 1 {
		t.Errorf("panes %+v", panes)
	}
	if !must(book.GetStyle(must(book.GetCellStyle("Sheet1", "AD1")))).Font.Bold {
		t.Error("the header is not bold")
	}
	for column, want := range map[string]float64{"A": minWidth, "B": 23, "AD": maxWidth} {
		if got := must(book.GetColWidth("Sheet1", column)); got != want {
			t.Errorf("column %s is %v wide, want %v", column, got, want)
		}
	}
}

func TestRowsGoOnToFurtherSheetsUnderTheHeader(t *testing.T) {
	for rows, want := range map[string]string{"": "v", "1 2": "v 1 2", "1 2 3 4 5": "v 1 2 / v 3 4 / v 5"} {
		var file bytes.Buffer
		if err := encode(&file, exporttest.Column(export.Int, strings.Fields(rows)...).Rows(), 3, maxBytes); err != nil {
			t.Fatal(err)
		}
		book := open(t, file.Bytes())
		var sheets []string
		for _, name := range book.GetSheetList() {
			sheets = append(sheets, strings.Join(slices.Concat(must(book.GetRows(name))...), " "))
		}
		if got := strings.Join(sheets, " / "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatAWorkbookCannotHoldIsRefused(t *testing.T) {
	refused := func(table exporttest.Table) error { return encode(io.Discard, table.Rows(), maxRows, 1<<20) }
	exporttest.WantError(t, refused(exporttest.Column(export.Text, "", strings.Repeat("😀", 1<<14))), `row 2, column "v"`, "32767")
	exporttest.WantError(t, refused(exporttest.Column(export.Text, "caf\xe9")), `row 1, column "v"`, "UTF-8")
	exporttest.WantError(t, refused(exporttest.Table{Columns: make([]export.Column, maxColumns+1)}), "16384")
	if err := refused(exporttest.Column(export.Text, slices.Repeat([]string{"x"}, 50_000)...)); !errors.Is(err, errTooLarge) {
		t.Errorf("a sheet past the limit gave %v", err)
	}
}
