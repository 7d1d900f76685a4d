package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pawl/pawl/jobs/export"
)

// orderFlags are those that run and submit share.
type orderFlags struct {
	query, queryFile string
	params           []string
}

func (o *orderFlags) addFlags(cmd *cobra.Command, queryHelp, paramHelp string) {
	cmd.Flags().StringVar(&o.query, "query", "", queryHelp)
	cmd.Flags().StringVar(&o.queryFile, "query-file", "", "a `file` that holds the query")
	cmd.Flags().StringArrayVar(&o.params, "param", nil, paramHelp+"; repeatable")
	cmd.MarkFlagsMutuallyExclusive("query", "query-file")
}

// order returns an order with the query and the parameters.
func (o orderFlags) order() (order export.Order, err error) {
	if order.Query = o.query; o.queryFile != "" {
		if order.Query, err = readText(o.queryFile); err != nil {
			return order, fmt.Errorf("--query-file: %w", err)
		}
	}
	order.Params, err = parsePairs("--param", o.params)
	return order, err
}

// parsePairs reads the values of a repeatable flag of the form name=value.
func parsePairs(flag string, given []string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, pair := range given {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("%s %q is not of the form name=value", flag, pair)
		}
		if _, repeated := pairs[name]; repeated {
			return nil, fmt.Errorf("%s %s is given twice", flag, name)
		}
		pairs[name] = value
	}
	return pairs, nil
}
