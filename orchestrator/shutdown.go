package orchestrator

import (
	"context"
	"errors"
	"sync"
	"time"
)

// After the grace, handlers get lastWords to return from their cancelled contexts,
// and the store gets lastWrites to take the releases.
const (
	lastWords  = time.Second
	lastWrites = 3 * time.Second
)

var errShutdown = errors.New("the node is shutting down")

func (r *runner) drain(loops *sync.WaitGroup) {
	grace := time.AfterFunc(r.config.Grace, func() { r.lease.end(errShutdown) })
	defer grace.Stop()
	giveUp := time.Now().Add(max(r.config.Grace, 0) + lastWords)
	loops.Wait()
	for len(r.owned()) > 0 && time.Now().Before(giveUp) {
		r.emptyBell.sleep(r.life, time.Until(giveUp))
	}
	var releases sync.WaitGroup
	for _, t := range r.owned() {
		releases.Go(t.abandon)
	}
	releases.Wait()
}

// leave unregisters the node. Whatever it could not release is recovered by others.
func (r *runner) leave() {
	if r.lease.current() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.life), time.Second)
		defer cancel()
		_, _ = r.report(ctx)
		if err := r.store.RemoveNode(ctx, r.node, false); err != nil {
			r.log.WarnContext(ctx, "cannot unregister the node; its lease will run out", "error", err)
		}
	}
	r.lease.close()
}
