package admin

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"net/http"
	"sync"
	"time"
)

//go:embed templates static
var files embed.FS

// The routes that need no sign-in.
const (
	staticRoute  = "GET /static/{file}"
	signInRoute  = "POST /sign-in"
	signOutRoute = "POST /sign-out"
)

// A page is what a route shows.
type page struct {
	Template string
	Title    string
	Section  string // the entry of the menu that it is under
	Status   int    // 200 if zero
	Live     bool   // the browser fetches it again every few seconds
	View     any    // for the template
	// Redirect, if set, is where to go instead, relative to the handler's root.
	Redirect string
}

// A frame is a page with what all pages show around it.
type frame struct {
	page
	Service       string
	Root, Here    string // see rootOf and here
	Caller        Caller
	Known, CanAct bool
	HasSession    bool
	HasForms      bool
	Notice        notice
	Body          template.HTML
	Now           time.Time
	Static        string
}

func (h *Handler) routePages() {
	for pattern, show := range map[string]func(*http.Request) (page, error){
		"GET /{$}":          h.overviewPage,
		"GET /jobs":         h.jobsPage,
		"GET /jobs/{id}":    h.jobPage,
		"GET /types":        h.typesPage,
		"GET /types/{name}": h.typePage,
		"GET /dead":         h.deadPage,
		"GET /queues":       h.queuesPage,
		"GET /schedules":    h.schedulesPage,
		"GET /run":          h.formPage,
		"GET /run/{name}":   h.formPage,
		"POST /run/{name}":  h.submitForm,
	} {
		h.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
			defer cancel()
			p, err := show(r.WithContext(ctx))
			if err != nil {
				p = errorPage(h.problem(ctx, err))
			}
			if p.Redirect != "" {
				redirect(w, r, p.Redirect)
				return
			}
			h.render(w, r, p)
		})
	}
	h.routeActions()
	h.mux.HandleFunc(staticRoute, serveStatic)
	if len(h.config.Auth.tokens) > 0 {
		h.mux.HandleFunc(signInRoute, h.signIn)
		h.mux.HandleFunc(signOutRoute, signOut)
	}
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(wording).ParseFS(files, "templates/*.html"))
})

func (h *Handler) render(w http.ResponseWriter, r *http.Request, p page) {
	caller, known := r.Context().Value(callerKey{}).(Caller)
	f := frame{
		page: p, Service: h.config.Title, Root: rootOf(r), Here: here(r), Now: time.Now(), Static: staticVersion(),
		Caller: caller, Known: known, CanAct: known && !caller.ReadOnly,
		HasSession: len(h.config.Auth.tokens) > 0, HasForms: len(h.config.Forms) > 0, Notice: takeNotice(w, r),
	}
	var inner, whole bytes.Buffer
	err := templates().ExecuteTemplate(&inner, p.Template, f)
	f.Body = template.HTML(inner.String()) // which html/template has escaped
	if err := cmp.Or(err, templates().ExecuteTemplate(&whole, "frame", f)); err != nil {
		h.config.Logger.ErrorContext(r.Context(), "admin page failed", "page", p.Template, "error", err)
		writeProblem(w, http.StatusInternalServerError, "the page cannot be drawn; the server's log has the cause")
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = whole.WriteTo(w) // the browser has gone
}
