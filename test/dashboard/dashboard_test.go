package dashboard_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
	"github.com/pawl/pawl/orchestrator/admin"
)

var orderForm = admin.Form{
	Name: "order", Description: "A new order", Fields: []admin.Field{{Name: "shop", Required: true}},
	NewRequest: func(_ context.Context, values url.Values) (jobs.Request, error) {
		return orderJob.New("", jobs.Label("shop", values.Get("shop"))), nil
	},
}

// look checks a page on a desktop in light and dark, and on a phone.
func (b *browser) look(name, target string) {
	b.Helper()
	b.open(target)
	for _, screen := range []struct {
		name, scheme, background string
		width                    int64
	}{{"phone", "light", "245", 360}, {"dark", "dark", "15", 1280}, {"light", "light", "245", 1280}} {
		must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		}))
		b.do(chromedp.EmulateViewport(screen.width, 700))
		b.until(fmt.Sprintf(`innerWidth === %d && getComputedStyle(document.body).backgroundColor.startsWith("rgb(%s,")`, screen.width, screen.background))
		for fault, expression := range map[string]string{
			"scrolls sideways":        `document.documentElement.scrollWidth > innerWidth`,
			"has markup from a job":   `!!document.querySelector("#injected")`,
			"has an unlabelled input": `[...document.querySelectorAll("input:not([type=hidden]), select")].some(e => !e.labels.length && !e.ariaLabel)`,
			"has text beyond a state": `[...document.querySelectorAll(".box text")].some(e => e.getBBox().width + 14 > e.parentNode.querySelector("rect").width.baseVal.value)`,
		} {
			if must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression))) {
				b.Errorf("%s (%s) %s", name, screen.name, fault)
			}
		}
		if dir := os.Getenv("PAWL_TEST_SCREENSHOTS"); dir != "" {
			b.check(os.WriteFile(filepath.Join(dir, name+"-"+screen.name+".png"), must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100))), 0o666))
		}
	}
}

func TestEveryPageFitsEveryScreenAndKeepsTextAsText(t *testing.T) {
	b := newBrowser(t)
	b.look("sign-in", "")
	b.signIn("")
	b.look("empty", "")

	odd := `<img id="injected" src="x"><script>throw 1</script>` + strings.Repeat("long", 18)
	options := []jobs.Option{jobs.Queue(odd), jobs.Label("note", odd), jobs.OrderKey(odd)}
	dead, waiting := b.add(odd, options...), b.add("", options...)
	b.add("", options...)
	b.check(b.orch.SetSchedule(b.ctx, orchestrator.Schedule{Name: odd, Every: time.Hour, Job: orderJob.New("")}))
	for name, target := range map[string]string{
		"overview": "", "jobs": "jobs?label=" + url.QueryEscape("note="+odd), "dead-job": "jobs/" + dead, "waiting-job": "jobs/" + waiting,
		"types": "types", "type": "types/order", "dead": "dead", "queues": "queues", "schedules": "schedules", "form": "run", "missing": "jobs/none",
	} {
		b.look(name, target)
	}
}

func TestAnOperatorFindsAJobAndSteersItByKeyboard(t *testing.T) {
	b := newBrowser(t)
	b.add("out of stock", jobs.Unique("order-7"))
	b.signIn("")
	b.do(chromedp.KeyEvent("/\border-7\r")) // chromedp types the slash although the page has taken the key
	b.sees("unique_key: order-7")
	tabTo := func(text string) {
		t.Helper()
		for range 60 {
			b.do(chromedp.KeyEvent("\t"))
			if must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf("document.activeElement.matches('a, button') && document.activeElement.textContent.startsWith(%q)", text)))) {
				b.do(chromedp.KeyEvent("\r"))
				return
			}
		}
		t.Fatalf("the Tab key never reaches %q", text)
	}
	tabTo("order ")
	b.sees("It is a dead letter")
	tabTo("Retry")
	b.sees("Retried by on-call")
	b.sees("It waits in UNPAID")
	tabTo("Send paid")
	b.sees("It ended as FINISHED")
}

func TestWhatCannotBeUndoneIsAskedFirst(t *testing.T) {
	b := newBrowser(t)
	b.signIn("run")
	b.do(chromedp.SendKeys(chromedp.CSS("[name=shop]"), "north\r"))
	b.sees("It waits in UNPAID")
	b.click("[action^='do/cancel-job'] button")
	if question := <-b.asked; !strings.HasPrefix(question, "Cancel this job") {
		t.Errorf("it asks %q", question)
	}
	b.agree.Store(true)
	b.click("[action^='do/cancel-job'] button") // which would be gone had the first gone through
	b.sees("It ended as CANCELED")
}

func TestAPageStaysLiveAndSaysWhenItIsNot(t *testing.T) {
	b := newBrowser(t)
	b.add("")
	b.signIn("types/order")
	unpaid := func(n int) string {
		return fmt.Sprintf(`document.querySelector(".wide [data-state=UNPAID] .count").textContent === "%d"`, n)
	}
	b.until(unpaid(1))
	b.add("")
	b.until(unpaid(2))

	b.down.Store(true)
	b.sees("The server cannot be reached. This page shows how things stood at")
	b.add("")
	b.down.Store(false)
	b.until(unpaid(3) + ` && document.querySelector("#stale").hidden`)
	b.click(".wide [data-state=UNPAID]")
	b.until(`document.querySelectorAll(".jobs tbody tr").length === 3`)
	b.click("#pause")
	b.sees("Updates are paused")
}

func TestAnUpdateKeepsWhatIsBeingTyped(t *testing.T) {
	b := newBrowser(t)
	b.add("")
	b.signIn("queues")
	b.click("summary")
	b.do(chromedp.SendKeys(chromedp.CSS("[name=max_running]"), "1"))
	b.add("", jobs.Queue("another"))
	b.sees("another")
	b.do(chromedp.KeyEvent("2\r"))
	b.until(`document.querySelector("#queue-default").innerText.includes("12 at once")`)

	b.click("#theme")
	b.open("jobs")
	b.until(`document.documentElement.dataset.theme === "dark"`)
}
