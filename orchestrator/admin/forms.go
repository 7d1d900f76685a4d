package admin

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/pawl/pawl/jobs"
	"github.com/pawl/pawl/orchestrator"
)

// A Form adds one kind of job from the dashboard's Run page.
type Form struct {
	// Name is required, differs from the other forms', and is part of the page's URL.
	Name        string
	Description string
	Fields      []Field
	// NewRequest makes the job from what was entered, by the fields' names. It is
	// required, and must check the values: only the browser holds them to their fields.
	// Its error is shown above the form. [Config.NewRequest] is not called.
	NewRequest func(ctx context.Context, values url.Values) (jobs.Request, error)
}

// A Field is one input of a [Form].
type Field struct {
	// Name is required, and is the key of the field's values.
	Name string
	// Label stands above the input, and is Name by default. Help stands below it.
	Label, Help string
	// Type is that of an HTML input, such as "date" or "number", or else "textarea".
	// The default is "text".
	Type string
	// Choices make the field a menu or, with the Type "checkbox", a box for each.
	Choices []string
	// Default is what is entered or chosen at first. Only checkboxes take several.
	Default []string
	// Required makes the browser ask for a value. Checkboxes ignore it.
	Required bool
}

func checkForms(forms []Form) error {
	for i, form := range forms {
		if form.Name == "" || form.NewRequest == nil || slices.ContainsFunc(forms[:i], func(other Form) bool { return other.Name == form.Name }) {
			return fmt.Errorf("form %d (%q) needs a name of its own and a NewRequest", i+1, form.Name)
		}
		for j, field := range form.Fields {
			switch {
			case field.Name == "" || slices.ContainsFunc(form.Fields[:j], func(other Field) bool { return other.Name == field.Name }):
				return fmt.Errorf("field %d of form %q needs a name of its own", j+1, form.Name)
			case field.Type == "checkbox" && len(field.Choices) == 0:
				return fmt.Errorf("the checkbox field %q of form %q needs Choices", field.Name, form.Name)
			}
		}
	}
	return nil
}

type formView struct {
	Forms  []Form
	Form   Form
	Values url.Values
	Error  string
}

func (v formView) Chosen(field, choice string) bool { return slices.Contains(v.Values[field], choice) }

func (v formView) page(status int) page {
	return page{Template: "form", Title: "Run " + v.Form.Name, Section: "run", Status: status, View: v}
}

func (h *Handler) findForm(r *http.Request) (formView, error) {
	name := r.PathValue("name")
	for _, form := range h.config.Forms {
		if form.Name == name || name == "" {
			return formView{Forms: h.config.Forms, Form: form, Values: url.Values{}}, nil
		}
	}
	return formView{}, fmt.Errorf("form %.200q: %w", name, orchestrator.ErrNotFound)
}

func (h *Handler) formPage(r *http.Request) (page, error) {
	view, err := h.findForm(r)
	for _, field := range view.Form.Fields {
		view.Values[field.Name] = field.Default
	}
	return view.page(http.StatusOK), err
}

// submitForm shows a form that is refused again, with what was entered.
func (h *Handler) submitForm(r *http.Request) (page, error) {
	view, err := h.findForm(r)
	if err != nil {
		return page{}, err
	}
	if err := r.ParseForm(); err != nil {
		return page{}, invalid("the form cannot be read: %w", err)
	}
	view.Values = r.PostForm
	request, err := view.Form.NewRequest(r.Context(), r.PostForm)
	if err != nil {
		view.Error = err.Error()
		return view.page(http.StatusUnprocessableEntity), nil
	}
	job, err := h.orch.Add(r.Context(), request)
	if err != nil {
		problem := h.problem(r.Context(), err)
		view.Error = problem.Detail
		return view.page(problem.Status), nil
	}
	return page{Redirect: "jobs/" + job.ID}, nil
}
