package admin

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pawl/pawl/states"
)

// This file places a diagram in layers. States take the even layers; a line holds a
// slot in each layer that it crosses, so that none runs through a box or a label.
// "Along" is the direction of travel, and "across" is at right angles to it.

// Sizes in pixels. They go with the fonts of the style sheet.
const (
	boxHeight   = 56
	leastWidth  = 108
	boxPadding  = 14
	letterWidth = 7.4
	labelHeight = 18
	margin      = 22
	layerGap    = 18
	rowGap      = 16
	turnRoom    = 14
)

// A drawing is a diagram with its places worked out.
type drawing struct {
	Vertical      bool
	Width, Height int
	Boxes         []placedBox
	Lines         []placedLine
}

type placedBox struct {
	box
	X, Y, Width int
}

type placedLine struct {
	line
	Path, Arrow        string
	X, Y, Width, Start int // of the label: its middle, and its left edge
}

// A slot is room in a layer, for a box or for lines that pass.
type slot struct {
	layer         int
	length, width float64 // along and across
	along, across float64 // of its middle
	before        []*slot
	passing       bool // it is for lines
	class         class
}

// A class orders the slots of a layer.
type class int

const (
	toFinish class = iota
	backwards
	aside // from where it leads, a job cannot finish
	onFailure
	onCancel
	unreached
)

type point struct{ along, across float64 }

type layout struct {
	vertical bool
	slots    []*slot
	boxes    map[states.State]*slot
	shared   map[string]*slot
}

func textWidth(text string) (width float64) {
	for _, r := range text {
		if width += letterWidth; r >= 0x1100 { // East Asian scripts are twice as wide
			width += letterWidth
		}
	}
	return width
}

// boxWidth leaves room for usual notes, so that boxes hold still as counts change.
func boxWidth(b box) float64 {
	return max(leastWidth, textWidth(string(b.State)), 1.35*textWidth(b.Count)+0.85*textWidth(b.Note)+8) + 2*boxPadding
}

func layOut(d *diagram, vertical bool) drawing {
	l := &layout{vertical: vertical, boxes: map[states.State]*slot{}, shared: map[string]*slot{}}
	ranks := rank(d)
	for _, b := range d.Boxes {
		l.boxes[b.State] = l.add(2*ranks[b.State], boxWidth(b), boxHeight, unreached)
	}
	routes := make([][]*slot, len(d.Lines))
	for i, ln := range d.Lines {
		routes[i] = l.route(ln, d.finishes(ln.To))
	}
	size := l.place()
	out := drawing{Vertical: vertical}
	out.Width, out.Height = l.xy(size)
	for _, b := range d.Boxes {
		s, width := l.boxes[b.State], int(boxWidth(b))
		x, y := l.xy(point{s.along, s.across})
		out.Boxes = append(out.Boxes, placedBox{b, x - width/2, y - boxHeight/2, width})
	}
	for i, ln := range d.Lines {
		out.Lines = append(out.Lines, l.draw(ln, routes[i]))
	}
	// Lines share stretches, and one that was taken must be on top.
	slices.SortStableFunc(out.Lines, func(a, b placedLine) int { return cmp.Compare(fmt.Sprint(a.Taken), fmt.Sprint(b.Taken)) })
	return out
}

// rank gives each state the length of the longest way to it that closes no loop.
// States that no line reaches go with the last.
func rank(d *diagram) map[states.State]int {
	var order []states.State // each after all that it leads to, loops aside
	seen := map[states.State]bool{}
	var visit func(states.State)
	visit = func(state states.State) {
		seen[state] = true
		for _, ln := range d.Lines {
			if ln.From == state && !seen[ln.To] {
				visit(ln.To)
			}
		}
		order = append(order, state)
	}
	visit(states.Pending)
	ranks, last := map[states.State]int{}, 0
	for i, state := range slices.Backward(order) {
		for _, ln := range d.Lines {
			if ln.From == state && slices.Index(order, ln.To) < i {
				ranks[ln.To] = max(ranks[ln.To], ranks[state]+1)
			}
		}
		last = max(last, ranks[state])
	}
	for _, b := range d.Boxes {
		if !seen[b.State] {
			ranks[b.State] = last
		}
	}
	return ranks
}

func (l *layout) add(layer int, width, height float64, class class) *slot {
	s := &slot{layer: layer, length: width, width: height, class: class}
	if l.vertical {
		s.length, s.width = height, width
	}
	l.slots = append(l.slots, s)
	return s
}

// route returns the slots of a line from its earlier box to its later one.
func (l *layout) route(ln line, finishes bool) []*slot {
	first, last := l.boxes[ln.From], l.boxes[ln.To]
	class := map[states.Kind]class{states.GiveUp: onFailure, states.Cancel: onCancel}[states.Kind(ln.Class)]
	if !finishes {
		class = max(class, aside)
	}
	if first == last {
		return []*slot{first}
	} else if first.layer > last.layer {
		first, last, class = last, first, max(class, backwards)
	}
	route := []*slot{first}
	for layer := first.layer + 1; layer < last.layer; layer++ {
		// Clean-up lines to one state run together, as there are many.
		key := fmt.Sprint(ln.To, " ", ln.Class, " ", layer, " ", first.layer < l.boxes[ln.To].layer)
		s := l.shared[key]
		if layer == first.layer+1 && ln.Label != "" {
			s = l.add(layer, labelWidth(ln.Label), labelHeight, class)
		} else if s == nil || ln.Class == "" {
			s = l.add(layer, 0, 0, class)
			l.shared[key] = s
		}
		s.passing, route = true, append(route, s)
	}
	route = append(route, last)
	for i, s := range route[1:] {
		s.before, s.class = append(s.before, route[i]), min(s.class, class)
	}
	return route
}

func labelWidth(label string) float64 { return 0.86*textWidth(label) + 8 }

// place gives every slot its position, and returns the size of the whole.
func (l *layout) place() (size point) {
	layers := map[int][]*slot{}
	for _, s := range l.slots {
		layers[s.layer] = append(layers[s.layer], s)
	}
	for range 3 {
		for n := range len(layers) {
			spread(layers[n])
		}
		// A line moves over at once to where it is going, and so runs straight.
		for n := len(layers) - 1; n > 0; n-- {
			for _, s := range layers[n] {
				for _, earlier := range s.before {
					if earlier.passing {
						earlier.across = max(earlier.across, s.across)
					}
				}
			}
		}
	}
	var reach float64 // how far anything sticks out before the ordinary path
	size.along = margin
	for n := range len(layers) {
		spread(layers[n])
		length := l.layerLength(n)
		for _, s := range layers[n] {
			s.along = size.along + length/2
			reach, size.across = max(reach, s.width/2-s.across), max(size.across, s.across+s.width/2)
		}
		// Lines that change rows need room to turn.
		if size.along += length; len(layers[n]) > 1 || len(layers[n+1]) > 1 {
			size.along += turnRoom
		}
		size.along += layerGap
	}
	for _, s := range l.slots {
		s.across += reach + margin
	}
	return point{size.along - layerGap + margin, size.across + reach + 2*margin}
}

// spread puts each box level with the first line that leads to it, or else as near
// as there is room, which keeps the ordinary path straight.
func spread(layer []*slot) {
	for _, s := range layer {
		if len(s.before) > 0 {
			first := slices.MinFunc(s.before, func(a, b *slot) int { return cmp.Compare(a.across, b.across) })
			s.across = max(s.across, first.across)
		}
	}
	slices.SortStableFunc(layer, func(a, b *slot) int { return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.across, b.across)) })
	for i := 1; i < len(layer); i++ {
		layer[i].across = max(layer[i].across, layer[i-1].across+layer[i-1].width/2+rowGap+layer[i].width/2)
	}
}

func (l *layout) layerLength(layer int) (length float64) {
	for _, s := range l.slots {
		if s.layer == layer {
			length = max(length, s.length)
		}
	}
	return length
}
