package admin

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// A notice is shown once, on the page that follows an action.
type notice struct {
	Text   string
	Failed bool
	next   string // that page, if not the one with the button
}

// A notice travels in a cookie, since in a URL anyone could put words on the page.
const noticeCookie = "pawl_notice"

func (n notice) leave(w http.ResponseWriter) {
	value := url.QueryEscape(fmt.Sprintf("%t %.300s", n.Failed, n.Text))
	http.SetCookie(w, &http.Cookie{Name: noticeCookie, Value: value, Path: "/", MaxAge: 30, HttpOnly: true, SameSite: http.SameSiteStrictMode})
}

func takeNotice(w http.ResponseWriter, r *http.Request) notice {
	cookie, err := r.Cookie(noticeCookie)
	if err != nil || r.Header.Get("Pawl-Refresh") != "" { // another tab's refresh must not take it
		return notice{}
	}
	http.SetCookie(w, &http.Cookie{Name: noticeCookie, Path: "/", MaxAge: -1})
	value, _ := url.QueryUnescape(cookie.Value)
	failed, text, _ := strings.Cut(value, " ")
	return notice{Text: text, Failed: failed == "true"}
}
