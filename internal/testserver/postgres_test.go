package testserver_test

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/pawl/pawl/internal/testserver"
)

func TestMain(m *testing.M) {
	if os.Getenv("TESTSERVER_OWNER") != "" {
		fmt.Println(testserver.NewPostgres(new(testserver.Scope)).Addr)
		time.Sleep(time.Hour)
	}
	os.Exit(testserver.Main(m))
}

// query runs the statements and returns the last one's only value.
func query(t *testing.T, url string, statements ...string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), strings.Join(statements, ";")).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return string(results[len(results)-1].Rows[0][0])
}

func TestEachTestGetsAnEmptyDatabase(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			got := query(t, testserver.Postgres(t), "CREATE TABLE t AS SELECT 1", "SELECT count(*) FROM t")
			if got != "1" {
				t.Errorf("%s rows, want 1", got)
			}
		})
	}
}

func TestPrivateClusterIsDurableAndChecksPasswords(t *testing.T) {
	t.Parallel()
	server := testserver.NewPostgres(t)
	url := server.Database()
	if got := query(t, url, "CREATE TABLE t AS SELECT 7 AS n", "SHOW fsync"); got != "on" {
		t.Errorf("fsync is %s", got)
	}
	server.Stop()
	if _, err := pgx.Connect(t.Context(), url); err == nil {
		t.Error("a stopped server answered")
	}
	server.Start()

	url = testserver.PostgresRole(t, url, "it's-secret")
	if got := query(t, url, "SELECT n FROM t"); got != "7" {
		t.Errorf("read %s after the restart, want 7", got)
	}
	_, err := pgx.Connect(t.Context(), strings.Replace(url, "secret", "wrong", 1))
	if err == nil || !strings.Contains(err.Error(), "password authentication failed") {
		t.Errorf("a wrong password gave %v", err)
	}
}

func TestServerEndsWhenItsOwnerIsKilled(t *testing.T) {
	t.Parallel()
	testserver.Postgres(t) // skips the test where the owner would find no server
	owner := exec.Command(os.Args[0])
	owner.Env = append(os.Environ(), "TESTSERVER_OWNER=1")
	owner.Stderr = os.Stderr
	out, err := owner.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	addr, err := bufio.NewReader(out).ReadString('\n')
	_ = owner.Process.Kill()
	_ = owner.Wait()
	if err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		conn, err := net.Dial("tcp", strings.TrimSpace(addr))
		if err != nil {
			return
		}
		conn.Close()
	}
	t.Fatal("the server outlived its owner")
}
