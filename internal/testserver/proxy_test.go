package testserver_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/pawl/pawl/internal/testserver"
)

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func TestProxyDropsTheReplyToAWriteThatHappened(t *testing.T) {
	t.Parallel()
	proxy := testserver.NewProxy(t, testserver.Postgres(t))
	dropped := proxy.DropReply([]byte("CREATE TABLE"))
	if _, err := connect(t, proxy.URL).Exec(t.Context(), "CREATE TABLE t AS SELECT 7 AS n"); err == nil {
		t.Fatal("the reply arrived")
	}
	<-dropped
	if got := query(t, proxy.URL, "SELECT n FROM t"); got != "7" {
		t.Errorf("read %s, want 7", got)
	}
}

func TestProxyCutsAndRefuses(t *testing.T) {
	t.Parallel()
	proxy := testserver.NewProxy(t, testserver.Postgres(t))
	conn := connect(t, proxy.URL)
	proxy.Cut()
	if conn.Ping(t.Context()) == nil {
		t.Error("a cut connection works")
	}
	proxy.Refuse()
	if _, err := pgx.Connect(t.Context(), proxy.URL); err == nil {
		t.Error("a refused connection works")
	}
	proxy.Resume()
	connect(t, proxy.URL)
}

func TestProxyStallsInSilence(t *testing.T) {
	t.Parallel()
	proxy := testserver.NewProxy(t, testserver.Postgres(t))
	conn := connect(t, proxy.URL)
	proxy.StallOpen()
	answered := make(chan error, 1)
	go func() { answered <- conn.Ping(t.Context()) }()
	connect(t, proxy.URL)

	proxy.Stall()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := pgx.Connect(ctx, proxy.URL); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("connecting during a stall gave %v", err)
	}
	if len(answered) > 0 {
		t.Error("a stalled connection answered")
	}
	proxy.Resume()
	if err := <-answered; err != nil {
		t.Errorf("after the stall: %v", err)
	}
}
