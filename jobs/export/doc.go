// Package export is the job type that takes a query's result to whoever needs
// it: load it into a local file, upload that, send notices, clean up.
//
// [Source], [Format], [Destination] and [Channel] are small interfaces, and the
// packages below this one hold the usual implementations, so a program links
// only those that it uses. A [Report] puts them together under a name. A job
// holds only an [Order], which names a report and gives its parameters, so no
// credential is ever stored.
//
// [New] makes an [Exporter]. Give its [Exporter.Type] to an orchestrator, add
// what [Exporter.Request] returns, and read the result with [Exporter.Open].
// [Steps] offers the same handlers to job types of your own.
//
// The interfaces will gain no methods. What an implementation can do besides is
// optional, as [Checker] is.
package export
