package sqlite

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	driver "modernc.org/sqlite"
)

// declaredColumns returns the name and the declared type of each of the query's
// columns. It takes the other driver: ours has no types and loses repeated names.
func declaredColumns(path, sql string) ([]driver.ColumnInfo, error) {
	dsn := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&_pragma=busy_timeout(5000)",
	}
	if path == inMemory {
		dsn.Opaque = path
	}
	connector, err := driver.NewConnector(dsn.String())
	if err != nil {
		return nil, err
	}
	conn, err := connector.Connect(context.Background())
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	describer, ok := conn.(interface {
		ColumnInfo(query string) ([]driver.ColumnInfo, error)
	})
	if !ok {
		return nil, errors.New("the SQLite driver cannot describe a query")
	}
	return describer.ColumnInfo(sql)
}
