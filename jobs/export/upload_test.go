package export_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/internal/exporttest"
	"github.com/pawl/pawl/states"
)

var errAway = errors.New("the store is away")

// leavePartial does what a Put does that dies halfway.
func (w *world) leavePartial(upload export.Upload) error {
	return os.WriteFile(filepath.Join(w.out, ".partial-"+upload.JobID+"-X"), []byte("half"), 0o666)
}

func TestWithThreeNodesAndAFailingUploadTheQueryRunsOnce(t *testing.T) {
	w := newWorld(t, "SELECT 1 AS n")
	w.retry = jobs.Retry{Attempts: 20, Initial: 20 * time.Millisecond, Max: 60 * time.Millisecond}
	w.folder.fault = func(_ context.Context, put int32, upload export.Upload) error {
		if put <= 15 {
			return errors.Join(errAway, w.leavePartial(upload))
		}
		return nil
	}
	nodes := []*node{w.node(), w.node(), w.node()}
	id := nodes[0].submit(nil)
	for _, n := range nodes {
		n.wantEnd(id, states.Finished)
	}
	w.wantQueries(1)
	w.wantFiles("out.csv")
}

func TestANodeThatInheritsAJobLoadsAgainAndTheOrphanIsSwept(t *testing.T) {
	w := newWorld(t, "SELECT 1 AS n")
	w.retry = jobs.Retry{Attempts: 10_000, Initial: 10 * time.Millisecond, Max: 10 * time.Millisecond}
	w.folder.fault = func(context.Context, int32, export.Upload) error {
		if w.source.queries.Load() == 1 {
			return errAway
		}
		return nil
	}
	first := w.idleNode()
	stop := first.start()
	id := first.submit(nil)
	exporttest.Eventually(t, "the upload is tried", func() bool { return w.folder.puts.Load() > 0 })
	stop()
	sweep := func(want int) {
		t.Helper()
		if err := first.Sweep(w.ctx, first.Orchestrator); err != nil || len(must(os.ReadDir(first.spool))) != want {
			t.Fatalf("the sweep left %v, %v", must(os.ReadDir(first.spool)), err)
		}
	}
	sweep(1) // the job lives

	w.node().wantEnd(id, states.Finished)
	w.wantQueries(2)
	w.wantContent("n\r\n1\r\n")
	if err := errors.Join(os.Mkdir(filepath.Join(first.spool, "job-deleted"), 0o777), os.Mkdir(filepath.Join(first.spool, "other"), 0o777)); err != nil {
		t.Fatal(err)
	}
	sweep(1) // what is not a job's
}

func TestReloadsAreBounded(t *testing.T) {
	w := newWorld(t, "SELECT 1 AS n")
	w.folder.fault = func(_ context.Context, _ int32, upload export.Upload) error {
		return errors.Join(errAway, os.Truncate(upload.Content.Name(), 1))
	}
	n := w.node()
	if job := n.wantEnd(n.submit(nil), states.Failed); !strings.Contains(job.Error, "lost 4 times") {
		t.Errorf("the job failed with %q", job.Error)
	}
	w.wantQueries(4)
}

func TestADeadExportLeavesNothingAndCanBeStartedOver(t *testing.T) {
	w := newWorld(t, "SELECT 1 AS n")
	var fixed atomic.Bool
	w.folder.fault = func(_ context.Context, _ int32, upload export.Upload) error {
		if fixed.Load() {
			return nil
		}
		return errors.Join(errAway, w.leavePartial(upload))
	}
	n := w.node()
	id := n.submit(nil)
	for _, want := range []states.State{states.Failed, states.Failed} {
		n.wantEnd(id, want)
		w.wantFiles()
		fixed.Store(w.source.queries.Load() == 2)
		if err := n.Retry(w.ctx, id); err != nil {
			t.Fatal(err)
		}
	}
	n.wantEnd(id, states.Finished)
	told := w.told.want(t, 3)
	if told[0].Error != errAway.Error() || told[1].Error != errAway.Error() || told[0].ID == told[1].ID || told[2].Error != "" {
		t.Errorf("the notices are %+v", told)
	}
}

func TestCancelStopsTheUploadAndLeavesNothing(t *testing.T) {
	w := newWorld(t, "SELECT 1 AS n")
	begun := make(chan error, 1)
	w.folder.fault = func(ctx context.Context, _ int32, upload export.Upload) error {
		begun <- w.leavePartial(upload)
		<-ctx.Done()
		return ctx.Err()
	}
	n := w.node()
	id := n.submit(nil)
	if err := errors.Join(<-begun, n.Cancel(w.ctx, id)); err != nil {
		t.Fatal(err)
	}
	n.wantEnd(id, states.Canceled)
	w.wantFiles()
	w.told.want(t, 0)
}
