package fault

import "strings"

func (c *cluster) assertNeverLocked() {
	c.t.Helper()
	for _, n := range c.nodes {
		for line := range strings.Lines(n.log()) {
			if strings.Contains(line, "database is locked") || strings.Contains(line, "SQLITE_BUSY") {
				c.t.Errorf("%s logged: %s", n.name, line)
				break
			}
		}
	}
}
