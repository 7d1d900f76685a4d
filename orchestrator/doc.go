// Package orchestrator adds, runs, watches and steers jobs.
//
// Make one [Orchestrator] for a process with [New], from a migrated store (package
// persistence) and some job types (package jobs):
//
//	orch, err := orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{InvoiceJob}})
//
// Its calls work at once, on any job in the store. [Orchestrator.Run] also makes the
// process a node, which runs the handlers of its types; any number of nodes may share
// a store. To stop, end Run's context, wait for it to return, and close the store.
//
// # Calls
//
//   - Adding: [Orchestrator.Add] and [Orchestrator.AddMany]; [Orchestrator.WithTx]
//     for doing so in a transaction of your own.
//   - Reading: [Orchestrator.Get], [Orchestrator.Find], [Orchestrator.List],
//     [Orchestrator.History] and [Orchestrator.Explain].
//   - Following: [Orchestrator.Wait] and [Orchestrator.Watch].
//   - Steering: [Orchestrator.Signal], [Orchestrator.Cancel], [Orchestrator.Retry],
//     [Orchestrator.Reschedule] and [Orchestrator.Delete].
//   - Settings: [Orchestrator.UpdateQueue] and [Orchestrator.SetSchedule].
//   - The whole store: [Orchestrator.Counts], [Orchestrator.Activity],
//     [Orchestrator.Nodes] and [Orchestrator.Types].
//
// # Errors
//
// A call that names a job or a schedule returns [ErrNotFound] if there is none. Any
// call may return [ErrInvalid], persistence.ErrNotMigrated, persistence.ErrTooNew or
// an error of the database. Test with errors.Is: the wording may change.
//
// # Packages below this one
//
// Package admin is a dashboard and an HTTP API to mount in your server, package bridge
// takes jobs from brokers, and package orchestratortest runs job types in unit tests.
package orchestrator
