package test

import (
	"debug/buildinfo"
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
)

func TestMain(m *testing.M) { os.Exit(testserver.Main(m)) }

const usersProgram = `package main

import (
	"context"
	"fmt"
	"os"

	"` + module + `/jobs"
	"` + module + `/orchestrator"
	"` + module + `/persistence/postgres"
	"` + module + `/states"
)

func main() {
	ctx := context.Background()
	hello := jobs.Define("hello", jobs.Handlers[string]{states.Pending: {Next: states.Finished}})
	store := must(postgres.Open(ctx, os.Args[1]))
	must(0, store.Migrate(ctx))
	orch := must(orchestrator.New(store, orchestrator.Config{Types: []jobs.Definition{hello}}))
	go func() { must(0, orch.Run(ctx)) }()
	fmt.Println(must(orch.Wait(ctx, must(orch.Add(ctx, hello.New("world"))).ID)).Status)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
`

func TestTheModuleInstallsFromAGitURL(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command")
	}
	env := publish(t)

	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		run(t, bin, append(env, "GOBIN="+bin), "go", "install", module+"/cmd/exporter@latest")
		if version := run(t, bin, nil, "./exporter", "version"); !strings.HasPrefix(version, "exporter v0.0.0-") {
			t.Errorf("the command says %q, want the version of its commit", version)
		}
	})

	t.Run("go get", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(usersProgram), 0o666); err != nil {
			t.Fatal(err)
		}
		run(t, dir, env, "go", "mod", "init", "example.com/service")
		run(t, dir, env, "go", "get", module+"@latest")
		run(t, dir, env, "go", "get", ".")
		run(t, dir, env, "go", "build")
		if status := run(t, dir, []string{"TMPDIR=" + dir}, "./service", testserver.Postgres(t)); status != "FINISHED" {
			t.Errorf("the job ended as %q", status)
		}
		info, err := buildinfo.ReadFile(filepath.Join(dir, "service"))
		if err != nil {
			t.Fatal(err)
		}
		var linked []string
		for _, dependency := range info.Deps {
			linked = append(linked, dependency.Path)
		}
		if len(linked) == 0 || heavy(linked) != "" {
			t.Errorf("the program links %q", linked)
		}
	})
}

// publish commits the working tree to a repository of its own, and returns the variables
// with which the go command finds the module there. Other modules come from the
// machine's cache, so nothing is asked of the network, and nothing is left in that cache.
func publish(t *testing.T) (env []string) {
	home := t.TempDir()
	repository := filepath.Join(home, "pawl.git")
	env = []string{"GIT_CONFIG_GLOBAL=" + filepath.Join(home, "gitconfig"), "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file"}
	git := func(args ...string) {
		run(t, "..", env, "git", append([]string{"--git-dir", repository, "--work-tree", "."}, args...)...)
	}
	run(t, home, env, "git", "init", "--bare", repository)
	git("add", "--all")
	git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "Publish")
	git("config", "--global", "url.file://"+repository+".insteadOf", "https://"+module)

	run(t, "..", nil, "go", "mod", "download")
	return append(env,
		"GOPROXY=file://"+filepath.Join(run(t, ".", nil, "go", "env", "GOMODCACHE"), "cache", "download"),
		"GOPRIVATE="+module, "GONOPROXY="+module, "GOSUMDB=off", "GOMODCACHE="+filepath.Join(home, "modules"),
		// As in "make dist", so that the two share what they compile.
		"CGO_ENABLED=0", "GOFLAGS=-modcacherw -trimpath -ldflags=-s",
	)
}

func TestTheReleasedBinaryIsStaticAndRunsTheDemoInAnEmptyFolder(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("builds the command for Linux")
	}
	dist, empty := t.TempDir(), t.TempDir()
	run(t, "..", nil, "make", "dist", "DIST="+dist, "PLATFORMS=linux/"+runtime.GOARCH)
	name := "exporter-linux-" + runtime.GOARCH
	if checked := run(t, dist, []string{"LC_ALL=C"}, "sha256sum", "--check", "SHA256SUMS"); checked != name+": OK" {
		t.Errorf("the checksums say %q", checked)
	}
	binary, err := elf.Open(filepath.Join(dist, name))
	if err != nil {
		t.Fatal(err)
	}
	defer binary.Close()
	if binary.Section(".interp") != nil || binary.Section(".dynamic") != nil {
		t.Error("the binary is linked dynamically")
	}
	run(t, empty, nil, "env", "-i", "HOME="+t.TempDir(), filepath.Join(dist, name), "demo")
	if lines := strings.Count(read(t, filepath.Join(empty, "exporter-demo", "orders.csv")), "\n"); lines != 20_001 {
		t.Errorf("the demo's orders.csv has %d lines", lines)
	}
}
