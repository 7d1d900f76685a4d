package admin

import (
	"fmt"
	"slices"
	"strings"
)

func (l *layout) xy(p point) (x, y int) {
	if l.vertical {
		return int(p.across), int(p.along)
	}
	return int(p.along), int(p.across)
}

func (l *layout) path(command string, points ...point) string {
	for _, p := range points {
		x, y := l.xy(p)
		command += fmt.Sprintf("%d %d ", x, y)
	}
	return command
}

// port is where a line meets a box: off its middle, towards where the line goes.
func (s *slot) port(side float64, towards *slot) point {
	most := s.width/2 - 12
	return point{s.along + side*s.length/2, s.across + min(max((towards.across-s.across)*0.7, -most), most)}
}

func (l *layout) draw(ln line, route []*slot) placedLine {
	out, first, last := placedLine{line: ln}, route[0], route[len(route)-1]
	if first == last { // a loop on the box's outer side
		a, edge := first.along, first.across-first.width/2
		out.Label = ""
		out.Path = l.path("M", point{a + 14, edge}) + l.path("C", point{a + 14, edge - 24}, point{a - 14, edge - 24}, point{a - 14, edge - 6})
		out.Arrow = l.path("M", point{a - 14, edge}, point{a - 18, edge - 7}, point{a - 10, edge - 7}) + "Z"
		return out
	}
	points := []point{first.port(1, route[1])}
	for _, s := range route[1 : len(route)-1] {
		half := l.layerLength(s.layer) / 2
		points = append(points, point{s.along - half, s.across}, point{s.along + half, s.across})
	}
	points = append(points, last.port(-1, route[len(route)-2]))
	direction := 1.0
	if l.boxes[ln.From] != first {
		slices.Reverse(points)
		direction = -1
	}
	tip := points[len(points)-1]
	base := tip.along - 7*direction
	points[len(points)-1].along = base
	var path strings.Builder
	path.WriteString(l.path("M", points[0]))
	for i, to := range points[1:] {
		from := points[i]
		middle := (from.along + to.along) / 2
		path.WriteString(l.path("C", point{middle, from.across}, point{middle, to.across}, to))
	}
	out.Path, out.Arrow = path.String(), l.path("M", tip, point{base, tip.across - 4}, point{base, tip.across + 4})+"Z"
	out.X, out.Y = l.xy(point{route[1].along, route[1].across})
	out.Width = int(labelWidth(ln.Label))
	out.Start = out.X - out.Width/2
	return out
}
