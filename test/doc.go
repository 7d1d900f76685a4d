// Package test holds the checks that span the whole project, and in the folders
// below it the end-to-end, fault and property tests and the benchmarks.
package test
