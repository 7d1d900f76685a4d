// Package jobs is what the author of a job type touches. A type is a table of
// states with a handler for each, made by [Define]; a job is one persisted walk
// through that table, carrying data of the type's own from state to state.
//
//	greeting := jobs.Define("greeting", jobs.Handlers[Greeting]{
//		states.Pending: {Run: compose, Next: "COMPOSED"},
//		"COMPOSED":     {Run: send, Next: states.Finished, Retry: jobs.Retry{Attempts: 5}},
//	})
//
// Every job starts in PENDING and ends in FINISHED, FAILED or CANCELED. Each move is
// durable before the next handler starts, so a failure or a crash repeats only the
// state that it interrupted.
//
// # Handlers
//
// A [Handler] is given a [Job], and changes its Data. It returns nil to move on, an
// error to be tried again as its [Retry] says, or one of [Permanent], [RetryAfter]
// and [Snooze]. A method value is how it gets its dependencies. It runs at least
// once; [Job.IdempotencyKey] and [Job.OnCommit] make its effects happen once.
//
// # Jobs
//
// [Type.New] makes a [Request] from some data and any [Option]. Package orchestrator
// adds it, runs it and reports on it with an [Info], whose data [Type.Data] decodes.
// Package orchestrator/orchestratortest runs a type in a unit test.
package jobs
