package admin

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/pawl/pawl/orchestrator"
)

// onDead acts on all dead letters, on those of a type, or on those of a group, be
// they in the page's sample or not.
func (h *Handler) onDead(done string, one func(context.Context, string) error, all bulkCall) action {
	return func(ctx context.Context, form url.Values) (notice, error) {
		call, refused := all, int64(0)
		if key := form.Get("group"); key != "" {
			call = func(ctx context.Context, filter orchestrator.Filter) (n int, _ error) {
				for job, err := range h.matches(ctx, filter) {
					if err == nil && groupKey(job) != key {
						continue
					} else if err == nil {
						err = one(ctx, job.ID)
					}
					switch {
					case err == nil:
						n++
					case errors.Is(err, orchestrator.ErrCleaningUp), errors.Is(err, orchestrator.ErrConflict):
						refused++
					case !errors.Is(err, orchestrator.ErrEnded) && !errors.Is(err, orchestrator.ErrNotFound):
						return n, err
					}
				}
				return n, nil
			}
		}
		filter := deadFilter(form.Get("type"))
		filter.Limit = 250
		result, err := inBulk(ctx, filter, call)
		text := fmt.Sprintf("%s %s.", done, plural(int64(result.Jobs), "dead letter"))
		if refused > 0 {
			text += fmt.Sprintf(" Passed over %s that had cleaned up, or whose unique key is taken.", number(refused))
		}
		if !result.Complete {
			text += " Time ran out before the end: do it again for the rest."
		}
		return notice{Text: text}, err
	}
}
