package compress_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/format/compress"
	"github.com/pawl/pawl/jobs/export/format/jsonl"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
)

func TestFilesUnpackEvenWhenEmpty(t *testing.T) {
	for extension, c := range map[string]struct {
		format export.Format
		open   func(io.Reader) (io.Reader, error)
	}{
		".jsonl.gz":  {compress.Gzip(jsonl.Format{}), func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
		".jsonl.zst": {compress.Zstd(jsonl.Format{}), func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r) }},
	} {
		if got := c.format.Extension(); got != extension {
			t.Errorf("extension %s, want %s", got, extension)
		}
		for want, table := range map[string]exporttest.Table{"": exporttest.Column(export.Int), "{\"v\":1}\n": exporttest.Column(export.Int, "1")} {
			file := exporttest.Encode(t, c.format, table)
			r, err := c.open(bytes.NewReader(file))
			if err != nil || len(file) == 0 {
				t.Fatalf("%s of %d bytes: %v", extension, len(file), err)
			}
			if got, err := io.ReadAll(r); err != nil || string(got) != want {
				t.Errorf("%s holds %q, %v", extension, got, err)
			}
		}
	}
}
