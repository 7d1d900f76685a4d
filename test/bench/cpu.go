package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// cpuTimes is a reading of the processor time used so far. It needs Linux.
type cpuTimes struct {
	at      time.Time
	process time.Duration
	server  map[string]time.Duration // by process id
}

func (db *database) cpuTimes() cpuTimes {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	times := cpuTimes{at: time.Now(), process: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), server: map[string]time.Duration{}}
	if db.url == "" { // SQLite
		return times
	}
	var pids string
	check(db.sql.QueryRowContext(db.ctx, `SELECT string_agg(CAST(pid AS text), ' ') FROM pg_stat_activity`).Scan(&pids))
	for pid := range strings.FieldsSeq(pids) {
		if text, err := os.ReadFile("/proc/" + pid + "/schedstat"); err == nil { // else it has just ended
			var used time.Duration
			must(fmt.Sscan(string(text), &used))
			times.server[pid] = used
		}
	}
	return times
}

// cpuCost is the processor time of some work.
type cpuCost struct {
	process, server float64 // microseconds a job
	busy            float64 // the share of all cores that the two took
}

// since gives the cost of n jobs. It misses server processes that ended meanwhile.
func (now cpuTimes) since(start cpuTimes, n int) cpuCost {
	process, server := now.process-start.process, time.Duration(0)
	for pid, used := range now.server {
		server += used - start.server[pid]
	}
	return cpuCost{
		process: float64(process.Microseconds()) / float64(n),
		server:  float64(server.Microseconds()) / float64(n),
		busy:    (process + server).Seconds() / now.at.Sub(start.at).Seconds() / float64(runtime.NumCPU()),
	}
}
