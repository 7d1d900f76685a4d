# Extra flags for go test, as in: make test TESTFLAGS='-race -run Cancel'
TESTFLAGS ?=

# test/tools only pins a program's version; it has no code to check.
MODULES := $(filter-out ./test/tools,$(patsubst %/go.mod,%,$(shell find . -name go.mod -not -path '*/testdata/*')))
TOOLS = $(shell test/tools/install --dir)

.PHONY: help test test-all lint bench

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

test: ## run the quick suites: SQLite, and PostgreSQL if it is installed
	@skipped=$$(mktemp); trap 'rm -f "$$skipped"' EXIT; \
	PAWL_TEST_SKIPPED=$$skipped go test -short -count=1 $(TESTFLAGS) ./...; status=$$?; \
	echo; echo 'Skipped:'; \
	echo '  the slow suites (make test-all runs them)'; \
	sort -u "$$skipped" | sed 's/^/  /'; \
	exit $$status

test-all: ## install the other servers and run every suite
	test/tools/install
	PAWL_TEST_REQUIRE=true go test -count=1 -timeout=40m $(TESTFLAGS) ./...

lint: ## check formatting, go vet, golangci-lint and go.mod, in every module
	test/tools/install golangci-lint
	@unformatted=$$(gofmt -l .) || exit 1; \
	if [ -n "$$unformatted" ]; then echo "run gofmt -w on:"; echo "$$unformatted"; exit 1; fi
	@set -e; for module in $(MODULES); do \
		echo "checking module $$module"; \
		go -C $$module vet ./...; \
		(cd $$module && "$(TOOLS)/bin/golangci-lint" run --config "$(CURDIR)/.golangci.yml" ./...); \
		go -C $$module mod tidy -diff; \
	done

bench: ## measure Pawl and its peers on a throwaway PostgreSQL
	go -C test/bench run . $(BENCHFLAGS)
