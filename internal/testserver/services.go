package testserver

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// S3Server is an S3 service with one empty bucket. It speaks plain HTTP, takes
// path-style requests, and refuses any but its static keys.
type S3Server struct {
	Endpoint  string // host:port
	URL       string // http://host:port
	Region    string
	AccessKey string
	SecretKey string
	Bucket    string
}

// S3 starts SeaweedFS, which takes some seconds. PAWL_TEST_S3_URL, as
// http://access:secret@host:port/bucket, names an existing service instead.
func S3(t TB) S3Server {
	t.Helper()
	skipIfShort(t, "S3")
	u := parseURL(t, existingOr("PAWL_TEST_S3_URL", func() string { return startSeaweedFS(t) }))
	secret, _ := u.User.Password()
	return S3Server{
		Endpoint:  u.Host,
		URL:       u.Scheme + "://" + u.Host,
		Region:    "us-east-1",
		AccessKey: u.User.Username(),
		SecretKey: secret,
		Bucket:    strings.Trim(u.Path, "/"),
	}
}

func startSeaweedFS(t TB) string {
	t.Helper()
	const access, secret, bucket = "pawl-access", "pawl-s3-secret", "exports"
	args := []string{find(t, "weed"), "server"}
	addr := map[string]string{}
	for _, part := range []string{"master", "volume", "filer", "s3"} {
		port, grpc := reservePort(t), reservePort(t)
		addr[part] = loopback(port)
		t.Cleanup(func() { _ = os.Remove("/tmp/seaweedfs-" + part + "-grpc-" + grpc + ".sock") }) // no flag moves it
		args = append(args, "-"+part+".port="+port, "-"+part+".port.grpc="+grpc)
	}

	p := newProcess(t, "seaweedfs")
	p.env = []string{"AWS_ACCESS_KEY_ID=" + access, "AWS_SECRET_ACCESS_KEY=" + secret}
	p.argv = append(args, "-dir="+p.dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0",
		"-master.peers=none", "-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-volume.max=100", "-volume.minFreeSpace=100MiB",
		"-filer.localSocket="+filepath.Join(p.dir, "filer.sock"), "-s3.localSocket="+filepath.Join(p.dir, "s3.sock"))
	p.ready = func(ctx context.Context) error {
		if err := request(ctx, http.MethodGet, "http://"+addr["s3"]+"/healthz"); err != nil {
			return err
		}
		// Asked too early, the master may never answer.
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return request(ctx, http.MethodGet, "http://"+addr["master"]+"/dir/assign?collection="+bucket)
	}
	p.start()

	// A bucket is a folder of the filer, which asks for no signature.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	must(t, "make a bucket", request(ctx, http.MethodPost, "http://"+addr["filer"]+"/buckets/"+bucket+"/"))
	return fmt.Sprintf("http://%s:%s@%s/%s", access, secret, addr["s3"], bucket)
}

// MailpitServer is an SMTP server that keeps what it is sent.
type MailpitServer struct {
	SMTP string // host:port; no TLS, and any login or none is accepted
	URL  string // the HTTP API: GET URL/api/v1/messages
}

// Mailpit starts an SMTP server, with any further flags of the mailpit program.
func Mailpit(t TB, flags ...string) MailpitServer {
	t.Helper()
	skipIfShort(t, "Mailpit")
	program := find(t, "mailpit")
	smtp, api := loopback(reservePort(t)), loopback(reservePort(t))
	p := newProcess(t, "mailpit")
	p.argv = append([]string{
		program, "--smtp", smtp, "--listen", api, "--disable-version-check", "--smtp-disable-rdns",
		"--smtp-auth-accept-any", "--smtp-auth-allow-insecure",
	}, flags...)
	p.ready = func(ctx context.Context) error {
		return cmp.Or(request(ctx, http.MethodGet, "http://"+api+"/readyz"), exchange(ctx, smtp, "", "220"))
	}
	p.start()
	return MailpitServer{SMTP: smtp, URL: "http://" + api}
}

// JaegerServer collects traces in memory.
type JaegerServer struct {
	OTLPHTTP string // http://host:port, for OTEL_EXPORTER_OTLP_ENDPOINT
	OTLPGRPC string // the same for the protocol "grpc"
	URL      string // the query API: GET URL/api/traces/ID
}

const jaegerConfig = `
service:
  extensions: [jaeger_storage, jaeger_query]
  pipelines:
    traces: {receivers: [otlp], exporters: [jaeger_storage_exporter]}
  telemetry:
    metrics: {level: none}
extensions:
  jaeger_storage:
    backends:
      memory: {memory: {max_traces: 100000}}
  jaeger_query:
    storage: {traces: memory}
    http: {endpoint: "%s"}
    grpc: {endpoint: "%s"}
receivers:
  otlp:
    protocols:
      http: {endpoint: "%s"}
      grpc: {endpoint: "%s"}
exporters:
  jaeger_storage_exporter: {trace_storage: memory}
`

// Jaeger starts a trace collector.
func Jaeger(t TB) JaegerServer {
	t.Helper()
	skipIfShort(t, "Jaeger")
	program := find(t, "jaeger")
	free := func() string { return loopback(reservePort(t)) }
	query, queryGRPC, otlpHTTP, otlpGRPC := free(), free(), free(), free()
	p := newProcess(t, "jaeger")
	p.env = []string{"OTEL_TRACES_SAMPLER=always_off"} // it would trace itself, to the default port
	p.argv = []string{program, "--config", p.write("jaeger.yaml", fmt.Sprintf(jaegerConfig, query, queryGRPC, otlpHTTP, otlpGRPC))}
	p.ready = func(ctx context.Context) error {
		return cmp.Or(
			request(ctx, http.MethodGet, "http://"+query+"/api/services"),
			exchange(ctx, otlpHTTP, "", ""),
			exchange(ctx, otlpGRPC, "", ""),
		)
	}
	p.start()
	return JaegerServer{OTLPHTTP: "http://" + otlpHTTP, OTLPGRPC: "http://" + otlpGRPC, URL: "http://" + query}
}

func existingOr(variable string, start func() string) string {
	if existing := os.Getenv(variable); existing != "" {
		return existing
	}
	return start()
}
