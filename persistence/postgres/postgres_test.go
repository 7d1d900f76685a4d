package postgres_test

import (
	"database/sql"
	"os"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
)

func TestMain(m *testing.M) { os.Exit(testserver.Main(m)) }

// The Examples need a server, so they have no Output and run here.
func TestTheExamplesAddTheirJobs(t *testing.T) {
	url := testserver.Postgres(t)
	t.Setenv("DATABASE_URL", url)
	Example()
	ExampleTx()

	db, err := sql.Open("pgx", url)
	check(err)
	defer db.Close()
	var added string
	err = db.QueryRowContext(t.Context(), "SELECT string_agg(data, ' ' ORDER BY data) FROM pawl_jobs").Scan(&added)
	if added != `"receipt" "welcome"` {
		t.Errorf("the jobs are %s, %v", added, err)
	}
}
