package admin

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"
)

const sessionLife = 12 * time.Hour

// session is a cookie's value. It does not hold the secret, is good on every node
// that has the token, and ends when the token is withdrawn.
func (t Token) session(end int64) string {
	mac := hmac.New(sha256.New, []byte(t.Secret))
	fmt.Fprint(mac, "pawl session until ", end)
	return fmt.Sprintf("%d.%x", end, mac.Sum(nil))
}

// sessionName keeps apart the services on one machine, since cookies ignore ports.
func sessionName(r *http.Request) string {
	return fmt.Sprintf("pawl_%.4x", sha256.Sum256([]byte(r.Host)))
}

// setSession gives the cookie no Path, so the browser confines it to the handler's prefix.
func setSession(w http.ResponseWriter, r *http.Request, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionName(r), Value: value, MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

type signInView struct {
	Back  string
	Wrong bool
}

func (h *Handler) askForToken(w http.ResponseWriter, r *http.Request, view signInView) {
	h.render(w, r, page{Template: "sign-in", Title: "Sign in", Status: http.StatusUnauthorized, View: view})
}

func (h *Handler) signIn(w http.ResponseWriter, r *http.Request) {
	token, ok := h.config.Auth.tokens.withSecret(r.PostFormValue("token"))
	if !ok {
		h.askForToken(w, r, signInView{Back: r.PostFormValue("back"), Wrong: true})
		return
	}
	setSession(w, r, token.session(time.Now().Add(sessionLife).Unix()), sessionLife)
	redirect(w, r, r.PostFormValue("back"))
}

func signOut(w http.ResponseWriter, r *http.Request) {
	setSession(w, r, "", -time.Second)
	redirect(w, r, "")
}
