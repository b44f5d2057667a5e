package deploy_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/grafana/grafana-foundation-sdk/go/bargauge"
	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"

	"example.com/pig/internal/pigtest"
)

const dashboardFile = "grafana/dashboards/pig.json"

// decode reads a dashboard by Grafana's own types, which refuse an unknown or a missing field.
//
//nolint:staticcheck // the SDK prefers its second model, but the Grafana of compose.yaml provisions the first
func decode(text string) (board dashboard.Dashboard, err error) {
	kinds := cog.NewRuntime()
	kinds.RegisterDataqueryVariant(prometheus.VariantConfig())
	kinds.RegisterPanelcfgVariant(bargauge.VariantConfig())
	kinds.RegisterPanelcfgVariant(stat.VariantConfig())
	kinds.RegisterPanelcfgVariant(timeseries.VariantConfig())
	var raw struct {
		Panels []struct{ FieldConfig json.RawMessage }
	}
	err = errors.Join(json.Unmarshal([]byte(text), &board), json.Unmarshal([]byte(text), &raw),
		faults(new(dashboard.Dashboard).UnmarshalJSONStrict([]byte(text))))
	// The SDK reads this one part of a panel leniently, unless it is asked again.
	for _, panel := range raw.Panels {
		err = errors.Join(err, faults(new(dashboard.FieldConfigSource).UnmarshalJSONStrict(panel.FieldConfig)))
	}
	return board, errors.Join(err, board.Validate())
}

// faults gives nil for the empty list of errors that a strict decoder of the SDK returns when all is well.
func faults(err error) error {
	if list, ok := errors.AsType[cog.BuildErrors](err); ok && len(list) == 0 {
		return nil
	}
	return err
}

// panels gives the dashboard's panels without its row headings.
func panels(t *testing.T) (all []*dashboard.Panel) {
	t.Helper()
	board, err := decode(pigtest.ReadText(t, dashboardFile))
	pigtest.Check(t, err)
	for _, item := range board.Panels {
		if item.Panel != nil {
			all = append(all, item.Panel)
		}
	}
	return all
}

func TestTheDashboardIsValidAndFitsOneScreen(t *testing.T) {
	// A row of the grid is 38 px, so 24 of them fit under Grafana's bars at 1080 px.
	screen := image.Rect(0, 0, 24, 24)
	taken := map[string]image.Rectangle{}
	for _, panel := range panels(t) {
		title, at := *panel.Title, panel.GridPos
		box := image.Rect(int(at.X), int(at.Y), int(at.X+at.W), int(at.Y+at.H))
		if !box.In(screen) {
			t.Errorf("%s is off the screen, at %v", title, box)
		}
		for other, its := range taken {
			if box.Overlaps(its) {
				t.Errorf("%s covers %s", title, other)
			}
		}
		taken[title] = box

		if _, known := cog.ConfigForPanelcfgVariant(panel.Type); !known {
			t.Errorf("%s is a %s, whose options decode does not check", title, panel.Type)
		}
	}
}

func TestAMisspeltFieldOfTheDashboardIsNoticed(t *testing.T) {
	for _, field := range []string{"refresh", "gridPos", "legendFormat", "colorMode", "fillOpacity", "unit"} {
		if _, err := decode(strings.Replace(pigtest.ReadText(t, dashboardFile), `"`+field+`"`, `"misspelt"`, 1)); !strings.Contains(fmt.Sprint(err), "misspelt") {
			t.Errorf("a misspelt %s gave %v", field, err)
		}
	}
}
