package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The test builds this file into the command. It adds "exporter describe", which
// prints what the command line offers and requires, a line for each.
func init() {
	if slices.Equal(os.Args[1:], []string{"describe"}) {
		describeCommand(new(app).rootCommand())
		os.Exit(0)
	}
}

func describeCommand(cmd *cobra.Command) {
	say := func(format string, args ...any) { fmt.Printf(cmd.CommandPath()+": "+format+"\n", args...) }
	say("exists")
	for _, alias := range cmd.Aliases {
		say("is also %s", alias)
	}
	for n := range 4 {
		if !cmd.HasSubCommands() && cmd.ValidateArgs(slices.Repeat([]string{"x"}, n)) == nil {
			say("takes %d arguments", n)
		}
	}
	cmd.InheritedFlags() // merges them into Flags
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		say("--%s %s, default %q", flag.Name, flag.Value.Type(), flag.DefValue)
		if flag.Shorthand != "" {
			say("-%s is --%s", flag.Shorthand, flag.Name)
		}
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			say("requires --%s", flag.Name)
		}
		// cobra does not export the names of these two.
		for _, group := range flag.Annotations["cobra_annotation_mutually_exclusive"] {
			for _, other := range strings.Fields(group) {
				if other > flag.Name {
					say("refuses --%s with --%s", flag.Name, other)
				}
			}
		}
		for _, group := range flag.Annotations["cobra_annotation_one_required"] {
			if strings.HasPrefix(group+" ", flag.Name+" ") {
				say("requires --%s", strings.ReplaceAll(group, " ", " or --"))
			}
		}
	})
	for _, child := range cmd.Commands() {
		describeCommand(child)
	}
}
