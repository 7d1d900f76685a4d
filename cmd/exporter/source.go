package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/source/mysql"
	"github.com/pawl/pawl/jobs/export/source/postgres"
	"github.com/pawl/pawl/jobs/export/source/sqlite"
)

var (
	urlScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)
	// credentials match a connection string in some other notation, which must
	// not be taken for a path and repeated in an error.
	credentials = regexp.MustCompile(`(?is)(password|pwd)\s*=|:.*@|://`)
	// password matches one in a URL. PostgreSQL allows a bare # or ? in it, which
	// package url would take for its end.
	password = regexp.MustCompile(`^(\w+://[^:/]*):[^/]*@`)
)

// A database is a server's URL or the path of a SQLite file.
type database struct {
	kind    string // postgres, mysql or sqlite
	address string
}

func parseDatabase(address string) (database, error) {
	prefix := urlScheme.FindString(address)
	switch scheme, rest := strings.ToLower(strings.TrimSuffix(prefix, "://")), address[len(prefix):]; scheme {
	case "postgres", "postgresql":
		return database{"postgres", "postgres://" + rest}, nil
	case "mysql", "mariadb":
		return database{"mysql", "mysql://" + rest}, nil
	case "", "sqlite", "sqlite3", "file":
		if rest == "" || credentials.MatchString(rest) {
			return database{}, errors.New("a database is a postgres:// or mysql:// URL, or the path of a SQLite file")
		}
		return database{"sqlite", rest}, nil
	default:
		return database{}, fmt.Errorf("%s:// is no kind of database; %s", scheme, suggest(scheme, []string{"postgres", "mysql", "sqlite"}))
	}
}

func (d database) source() (export.Source, error) {
	switch d.kind {
	case "postgres":
		return postgres.New(d.address)
	case "mysql":
		return mysql.New(d.address)
	default:
		return sqlite.New(d.address)
	}
}

// identity tells one database from another. It holds no password, since even a
// hash of one can be guessed at.
func (d database) identity() string {
	if d.kind == "sqlite" {
		return absolute(d.address)
	}
	u, err := url.Parse(password.ReplaceAllString(d.address, "$1@"))
	if err != nil {
		return d.address[strings.LastIndex(d.address, "@")+1:]
	}
	options := u.Query()
	options.Del("password")
	options.Del("sslpassword")
	u.User, u.RawQuery = url.User(u.User.Username()), options.Encode()
	return u.String()
}

// absolute returns the path itself if the working directory is gone.
func absolute(path string) string {
	abs, _ := filepath.Abs(path)
	return cmp.Or(abs, path)
}
