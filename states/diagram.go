package states

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Mermaid draws the declared edges as a Mermaid state diagram.
func (g *Graph) Mermaid() string {
	all := g.States()
	// Mermaid has keywords and takes neither '-' nor '.' in an id, so states are numbered.
	id := func(s State) string { return fmt.Sprint("s", slices.Index(all, s)) }
	var b strings.Builder
	b.WriteString("stateDiagram-v2\n")
	for _, s := range all {
		fmt.Fprintf(&b, "    state \"%s\" as %s\n", s, id(s))
	}
	fmt.Fprintf(&b, "    [*] --> %s\n", id(Pending))
	for _, edge := range g.Edges() {
		fmt.Fprintf(&b, "    %s --> %s", id(edge.From), id(edge.To))
		if edge.Label != "" {
			b.WriteString(": " + edge.Label)
		}
		b.WriteString("\n")
	}
	for _, s := range all {
		if s.IsEnd() {
			fmt.Fprintf(&b, "    %s --> [*]\n", id(s))
		}
	}
	return b.String()
}

// DOT draws the declared edges for Graphviz. Waiting states are ellipses, ends
// have a double border, and clean-up edges are dashed.
func (g *Graph) DOT() string {
	var b strings.Builder
	b.WriteString("digraph {\n    rankdir=LR;\n    node [shape=box, style=rounded];\n")
	for _, s := range g.States() {
		switch {
		case s.IsEnd():
			fmt.Fprintf(&b, "    \"%s\" [peripheries=2];\n", s)
		case g.table[s].Waits():
			fmt.Fprintf(&b, "    \"%s\" [shape=ellipse];\n", s)
		default:
			fmt.Fprintf(&b, "    \"%s\";\n", s)
		}
	}
	for _, edge := range g.Edges() {
		fmt.Fprintf(&b, "    \"%s\" -> \"%s\"", edge.From, edge.To)
		switch {
		case !edge.ordinary():
			fmt.Fprintf(&b, " [label=\"%s\", style=dashed]", edge.Label)
		case edge.Label != "":
			fmt.Fprintf(&b, " [label=\"%s\"]", edge.Label)
		}
		b.WriteString(";\n")
	}
	b.WriteString("}\n")
	return b.String()
}

func (r Rule) nextLabel() string {
	var parts []string
	if r.Join {
		parts = append(parts, "children ended")
	}
	if r.After > 0 {
		parts = append(parts, "after "+shortDuration(r.After))
	}
	return strings.Join(parts, " or ")
}

// shortDuration writes 30m for 30m0s and 2h for 2h0m0s.
func shortDuration(d time.Duration) string {
	text := d.String()
	if d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	if d%time.Hour == 0 {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
