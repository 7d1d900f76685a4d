//go:build unix

package export_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pawl/pawl/internal/testserver"
)

func TestMailSignsInOverTLSToAServerItTrusts(t *testing.T) {
	m := newMachine(t)
	if runtime.GOOS != "linux" {
		t.Skip("trusts its certificate through SSL_CERT_FILE")
	}
	donor := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	donor.Close()
	certificate, key := filepath.Join(m.dir, "certificate.pem"), filepath.Join(m.dir, "key.pem")
	secret := must(x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey))
	err := errors.Join(
		os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o644),
		os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	for security, address := range map[string]string{
		"starttls": testserver.Mailpit(t, "--smtp-tls-cert", certificate, "--smtp-tls-key", key,
			"--smtp-require-starttls", "--smtp-auth-allow-insecure=false").SMTP,
		"tls": behindTLS(t, testserver.Mailpit(t).SMTP, &tls.Config{Certificates: donor.TLS.Certificates}),
	} {
		host, port, _ := net.SplitHostPort(address)
		config := fmt.Sprintf(`channels: {mail: {email: {host: %s, port: %s, security: %s,
  username: me, password: secret, from: a@example.com, to: b@example.com}}}`, host, port, security)
		if err := os.WriteFile(filepath.Join(m.dir, "exporter.yaml"), []byte(config), 0o666); err != nil {
			t.Fatal(err)
		}
		m.env = nil
		if out := m.start("check").exits(1).stdout.String(); !strings.Contains(out, "unknown authority") {
			t.Errorf("without trust: %s", out)
		}
		m.env = []string{"SSL_CERT_FILE=" + certificate}
		m.start("check").exits(0)
	}
}

// behindTLS returns an address that speaks TLS and passes what it hears to target.
func behindTLS(t *testing.T, target string, config *tls.Config) string {
	listener := must(tls.Listen("tcp", "127.0.0.1:0", config))
	t.Cleanup(func() { listener.Close() })
	pass := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(to, from)
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server := must(net.Dial("tcp", target))
			go pass(client, server)
			go pass(server, client)
		}
	}()
	return listener.Addr().String()
}
