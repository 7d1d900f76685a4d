package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// manual returns the text of all pages.
func manual(t *testing.T) string {
	pages, _ := filepath.Glob("../../docs/*.md")
	var all strings.Builder
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		all.Write(text)
	}
	return all.String()
}

func TestTheManualsConfigurationsPassTheCheck(t *testing.T) {
	// A sample of one section may refer to these.
	const reports = `sources: {shop: {url: shop.db}}
destinations: {local: {dir: out}}
reports:
  sales: {source: shop, destination: local, query: "SELECT :since", params: {since: {}}}
  statement: {source: shop, destination: local, query: "SELECT :customer", params: {customer: {}}}
`
	samples := regexp.MustCompile("(?s)```yaml\n((?:sources|http|bridges):.*?)```").FindAllStringSubmatch(manual(t), -1)
	if len(samples) < 3 {
		t.Fatalf("found only %d samples", len(samples))
	}
	for _, sample := range samples {
		text := sample[1]
		if !strings.HasPrefix(text, "sources:") {
			text += reports
		}
		inEmptyFolder(t, map[string]string{defaultConfig: text})
		for i, name := range regexp.MustCompile(`\$\{(\w+)\}`).FindAllStringSubmatch(text, -1) {
			t.Setenv(name[1], fmt.Sprintf("whsec_%044d", i))
		}
		command(t, 0, "check", "--offline")
	}
}

func TestTheManualNamesEveryFlagAndKey(t *testing.T) {
	text := manual(t)
	want := func(pattern, what string) {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("the manual lacks %s", what)
		}
	}
	var flags func(*cobra.Command)
	flags = func(cmd *cobra.Command) {
		for _, flag := range regexp.MustCompile(`(?m)^ +(--[\w-]+)`).FindAllStringSubmatch(cmd.LocalFlags().FlagUsages(), -1) {
			want(flag[1]+`[^\w-]`, cmd.CommandPath()+" "+flag[1])
		}
		for _, child := range cmd.Commands() {
			flags(child)
		}
	}
	flags(new(app).rootCommand())

	var keys func(reflect.Type)
	keys = func(settings reflect.Type) {
		switch settings.Kind() {
		case reflect.Map, reflect.Pointer:
			keys(settings.Elem())
		case reflect.Struct:
			for field := range settings.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" {
					want("[`.]"+key+"`|\\b"+key+":|## (?i:"+key+")\n", "the key "+key)
				}
				keys(field.Type)
			}
		}
	}
	keys(reflect.TypeFor[config]())
}
