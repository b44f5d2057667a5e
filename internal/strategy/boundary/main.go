// Command boundary draws the picture in docs/strategy.md of where perfect play holds.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/strategy"
)

//go:generate go run . ../../../docs/img/boundary.svg

const (
	target  = 100
	highest = 70 // turn total drawn
	// Sizes in pixels.
	cell, left, top, gapX, gapY = 3, 56, 84, 36, 56

	rollColour, holdColour, winColour = "#dbe9f6", "#e8913a", "#e4e4e4"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: boundary FILE.svg")
	}
	picture, err := draw(context.Background())
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(picture), 0o644) //nolint:gosec // a picture for the manual, where the caller asks
	}
	if err != nil {
		log.Fatal(err)
	}
}

type canvas struct{ svg strings.Builder }

func (c *canvas) box(x, y, width, height int, colour string) {
	fmt.Fprintf(&c.svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", x, y, width, height, colour)
}

func (c *canvas) label(x, y int, anchor string, text any) {
	fmt.Fprintf(&c.svg, `<text x="%d" y="%d" text-anchor="%s">%v</text>`+"\n", x, y, anchor, text)
}

func draw(ctx context.Context) (string, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	solver := strategy.NewSolver()
	go solver.Run(ctx)

	const stepX, stepY = target*cell + gapX, highest*cell + gapY
	const width, height = left + 2*stepX, top + 2*stepY
	var c canvas
	fmt.Fprintf(&c.svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="sans-serif" font-size="13" shape-rendering="crispEdges">`+"\n", width, height)
	c.box(0, 0, width, height, "white")
	c.label(left, 22, "start", "Perfect play in Pig to 100: your score (across) and your turn total (up)")
	for i, key := range [][2]string{{rollColour, "roll"}, {holdColour, "hold"}, {winColour, "hold and win"}, {"black", "hold at 20"}} {
		x, thickness := left+130*i, 12
		if key[0] == "black" {
			thickness = 1
		}
		c.box(x, 42-thickness/2, 18, thickness, key[0])
		c.label(x+24, 47, "start", key[1])
	}
	for i, rival := range []int{0, 30, 49, 70} {
		if err := c.panel(ctx, solver, left+i%2*stepX, top+i/2*stepY, rival); err != nil {
			return "", err
		}
	}
	return c.svg.String() + "</svg>\n", nil
}

func (c *canvas) panel(ctx context.Context, solver *strategy.Solver, x, y, rival int) error {
	bottom := y + highest*cell
	c.label(x, y-8, "start", fmt.Sprintf("The other side has %d", rival))
	c.box(x, y, target*cell, highest*cell, rollColour)
	for score := range target {
		// One box for each run of holds keeps the file small.
		run, winning := 0, min(target-score, highest)
		for total := 1; total <= winning; total++ {
			advice, err := solver.Advise(ctx, strategy.Query{
				Variant: "pig", Ending: "first_to_target", Target: target, Scores: []int{score, rival}, TurnTotal: total,
			})
			switch {
			case err != nil:
				return err
			case advice.Action == domain.ActionHold && total < winning:
				run++
			case run > 0:
				c.box(x+score*cell, bottom-total*cell, cell, run*cell, holdColour)
				run = 0
			}
		}
		if winning < highest {
			c.box(x+score*cell, y, cell, (highest-winning)*cell, winColour)
		}
	}
	c.box(x, bottom-strategy.DefaultHoldAt*cell, target*cell, 1, "black")
	for n := 0; n <= target; n += 20 {
		c.label(x+n*cell, bottom+16, "middle", n)
		if n <= highest {
			c.label(x-6, bottom-n*cell+4, "end", n)
		}
	}
	return nil
}
