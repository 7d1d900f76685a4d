package export

import "io"

// A Format turns rows into a file. It must be safe for concurrent use.
type Format interface {
	// Extension is the usual end of a file's name, with its dot.
	Extension() string
	// MediaType is what the file is stored and served as, such as "text/csv".
	MediaType() string
	// Encode writes a whole file, reading rows until io.EOF; the caller closes
	// them. Column names are distinct and not empty. A value that the format
	// cannot hold is written as text or refused, never changed. An error that
	// comes from neither w nor rows fails the export for good.
	Encode(w io.Writer, rows Rows) (Summary, error)
}

// A Summary is what a Format has to report about a file.
type Summary struct {
	// GuardedCells counts the cells that got a prefix so that no spreadsheet runs
	// them as formulas.
	GuardedCells int64
}
