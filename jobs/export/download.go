package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"

	"github.com/pawl/pawl/jobs"
)

// ErrNoFile is the error for a job that has uploaded nothing, and for a file
// that has been removed or replaced since.
var ErrNoFile = errors.New("no file")

// File returns what a job of the exporter's type has uploaded, or else an
// error that wraps [ErrNoFile] or, if its report is gone, [ErrUnknownReport].
func (e *Exporter) File(job jobs.Info) (File, error) {
	file, _, err := e.uploaded(job)
	return file, err
}

// Open reads the file that a job has uploaded. If another has taken its name,
// reading fails with [ErrNoFile] before the last byte; give a report a name with
// {job} in it if its files must stay apart. The caller closes the reader.
func (e *Exporter) Open(ctx context.Context, job jobs.Info) (io.ReadCloser, File, error) {
	file, report, err := e.uploaded(job)
	if err != nil {
		return nil, File{}, err
	}
	body, err := report.Destination.Open(ctx, file.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, File{}, fmt.Errorf("%w: that of job %s has been removed", ErrNoFile, job.ID)
	} else if err != nil {
		return nil, File{}, err
	}
	return &verifier{ReadCloser: body, hash: sha256.New(), want: file.SHA256, left: file.Bytes}, file, nil
}

// Link returns a fresh link to the file that a job has uploaded: a presigned
// one from S3, and from a directory a file: URL unless it has another.
func (e *Exporter) Link(ctx context.Context, job jobs.Info) (string, error) {
	file, report, err := e.uploaded(job)
	if err != nil {
		return "", err
	}
	return report.Destination.Link(ctx, file.Name)
}

func (e *Exporter) uploaded(job jobs.Info) (File, *Report, error) {
	data, err := e.jobType.Data(job)
	if err != nil || data.Work.Job != job.ID || data.File == nil || data.File.Location == "" {
		return File{}, nil, fmt.Errorf("%w: job %s has uploaded none", ErrNoFile, job.ID)
	}
	report, err := e.report(data.Report)
	return *data.File, report, err
}

// A verifier holds back the end of a file that is not the one expected.
type verifier struct {
	io.ReadCloser
	hash hash.Hash
	want string
	left int64
	err  error
}

func (v *verifier) Read(p []byte) (int, error) {
	if v.err != nil {
		return 0, v.err
	}
	n, err := v.ReadCloser.Read(p)
	v.hash.Write(p[:n])
	v.left -= int64(n)
	if (v.left <= 0 || errors.Is(err, io.EOF)) && hex.EncodeToString(v.hash.Sum(nil)) != v.want {
		v.err = fmt.Errorf("%w: another file has taken its name", ErrNoFile)
		return 0, v.err
	}
	return n, err
}
