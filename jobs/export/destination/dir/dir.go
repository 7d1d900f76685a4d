// Package dir is an export destination in a local or mounted directory.
package dir

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
)

// copyStep is how much is copied between looks at the context.
const copyStep = 8 << 20

// Config describes the directory.
type Config struct {
	// Path is made when first needed.
	Path string
	// URL, if set, is where a web server of yours serves the directory. Links
	// are file: URLs otherwise.
	URL string
}

// A Destination writes below one directory. No name leads out of it, not even
// through a symbolic link.
type Destination struct {
	path string
	base *url.URL
}

// New returns the destination. It does not touch the directory.
func New(config Config) (*Destination, error) {
	if config.Path == "" {
		return nil, errors.New("the path of the directory is empty")
	}
	abs, err := filepath.Abs(config.Path)
	if err != nil {
		return nil, fmt.Errorf("find the directory: %w", err)
	}
	base := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/")}
	if config.URL != "" {
		if base, err = url.Parse(config.URL); err != nil || base.Host == "" {
			return nil, errors.New("the directory's URL is not of the form https://host/path")
		}
	}
	return &Destination{abs, base}, nil
}

// Put writes beside the final name and renames.
func (d *Destination) Put(ctx context.Context, upload export.Upload) (string, error) {
	if err := d.put(ctx, upload); err != nil {
		return "", classify(fmt.Errorf("write to %s: %w", d.path, err))
	}
	return filepath.Join(d.path, filepath.FromSlash(upload.Name)), nil
}

func (d *Destination) put(ctx context.Context, upload export.Upload) error {
	folder, err := d.makeFolder(path.Dir(upload.Name))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	final := path.Base(upload.Name)
	old, _ := folder.Lstat(final)
	if old != nil && !old.Mode().IsRegular() {
		return jobs.Permanent(fmt.Errorf("%s is there already, and is not a plain file", final))
	}

	// The name is new for each attempt: one that has lost its job may still run.
	partial := partialPrefix(upload.JobID) + rand.Text()
	// Renaming a link onto another link to the same file leaves both.
	defer func() { _ = folder.Remove(partial) }()
	if !link(upload.Content, folder, partial) {
		if err := copyTo(ctx, folder, partial, upload); err != nil {
			return err
		}
	}
	if old != nil {
		// A file that was private stays so. Not every file system has modes.
		_ = folder.Chmod(partial, old.Mode().Perm())
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := folder.Rename(partial, final); err != nil {
		return err
	}
	upload.Progress(upload.Bytes)
	return syncFolder(folder)
}

func partialPrefix(jobID string) string { return ".partial-" + url.PathEscape(jobID) + "-" }

func (d *Destination) makeFolder(name string) (*os.Root, error) {
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(d.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	if err := root.MkdirAll(name, 0o777); err != nil {
		return nil, err
	}
	return root.OpenRoot(name)
}

func copyTo(ctx context.Context, folder *os.Root, name string, upload export.Upload) (err error) {
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for copied := int64(0); copied < upload.Bytes; {
		if err := ctx.Err(); err != nil {
			return err
		}
		n, err := io.CopyN(file, upload.Content, min(copyStep, upload.Bytes-copied))
		if err != nil {
			return err
		}
		copied += n
		upload.Progress(copied)
	}
	return file.Sync()
}

// syncFolder makes a rename durable, where the file system has such a step.
func syncFolder(folder *os.Root) error {
	file, err := folder.Open(".")
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	err = file.Sync()
	if runtime.GOOS == "windows" || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

// Discard implements export.Destination.
func (d *Destination) Discard(_ context.Context, name, jobID string) error {
	root, err := os.OpenRoot(d.path)
	if err != nil {
		return unlessUnusable(err)
	}
	defer func() { _ = root.Close() }()
	entries, err := fs.ReadDir(root.FS(), path.Dir(name))
	if err != nil {
		return unlessUnusable(err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partialPrefix(jobID)) {
			err = errors.Join(err, root.RemoveAll(path.Join(path.Dir(name), entry.Name())))
		}
	}
	return err
}

// Open implements export.Destination.
func (d *Destination) Open(_ context.Context, name string) (io.ReadCloser, error) {
	file, err := os.OpenInRoot(d.path, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Link implements export.Destination.
func (d *Destination) Link(_ context.Context, name string) (string, error) {
	link := *d.base
	link.Path, link.RawPath = path.Join("/", link.Path, name), ""
	return link.String(), nil
}

// Check makes the directory, and writes and removes an empty file in it.
func (d *Destination) Check(context.Context) error {
	if err := os.MkdirAll(d.path, 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(d.path, partialPrefix("check"))
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// unusable reports whether the path itself is at fault, as opposed to a disk
// that is full or away.
func unusable(err error) bool {
	for _, cause := range []error{fs.ErrPermission, syscall.EISDIR, syscall.ENOTDIR, syscall.ENAMETOOLONG, syscall.EROFS} {
		if errors.Is(err, cause) {
			return true
		}
	}
	// An os.Root refuses a path with an error of its own, not the system's.
	pathErr, isPath := errors.AsType[*fs.PathError](err)
	_, isErrno := errors.AsType[syscall.Errno](err)
	return isPath && !isErrno && pathErr.Op != "read"
}

func unlessUnusable(err error) error {
	if errors.Is(err, fs.ErrNotExist) || unusable(err) {
		return nil
	}
	return err
}

func classify(err error) error {
	if unusable(err) {
		return jobs.Permanent(err)
	}
	return err
}
