package handlers

import (
	"context"
	"time"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/handlers/middleware"
	"example.com/pig/internal/sheet"
	"example.com/pig/internal/strategy"
)

// These are the costs that depend on stored data or on a file. The contract gives
// other operations a class of cost. A game's version is the length of its log.

// workbookMemory is the most that a workbook keeps while it is written. Further rows wait in a temporary file.
const workbookMemory = 40 << 20

func sheetCost(game *domain.Game, format sheet.Format) admission.Cost {
	if format == sheet.XLSX {
		return admission.Cost{Time: 2*time.Millisecond + time.Duration(game.Version)*20*time.Microsecond, Memory: min(600*game.Version, workbookMemory)}
	}
	return admission.Cost{Time: time.Duration(game.Version) * 8 * time.Microsecond}
}

// exportCost is that of a read through stored games, whose number and size are not known beforehand.
func exportCost(format sheet.Format) admission.Cost {
	if format == sheet.XLSX {
		return admission.Cost{Unsure: true, Memory: workbookMemory}
	}
	return admission.Cost{Unsure: true}
}

// importCost goes by the costliest sheet, which is as dense as the costliest JSON. A workbook takes more bytes.
func importCost(file sheet.File) admission.Cost {
	return middleware.BodyCost(len(file.Data) + file.UnpackedSize()/8)
}

// seasonCost counts the cells, which are kept throughout, and not the logs: a season has only one commit's at a time,
// and none while it gives way to others. So even the largest leaves room for other large jobs.
func seasonCost(file sheet.File) admission.Cost {
	const mostMemory = 56 << 20
	cost := importCost(file)
	cost.Memory = min(cost.Memory, 8<<20) + min(3*len(file.Data)+file.UnpackedSize()/2, mostMemory)
	return cost
}

func eventsCost(game *domain.Game, events int) admission.Cost {
	return admission.Cost{Time: time.Duration(events*(5+len(game.Seats))) * time.Microsecond}
}

// rewindCost is that of a correction, which at worst reads the whole log, enters it again and replies with all that.
func rewindCost(game *domain.Game) admission.Cost {
	return admission.Cost{Time: time.Duration(game.Version) * 15 * time.Microsecond, Memory: 2000 * game.Version}
}

// lessonCost allows for games of the usual length.
func lessonCost(lesson *strategy.Lesson) admission.Cost {
	return admission.Cost{Time: time.Millisecond + time.Duration(lesson.Games())*3*time.Microsecond, Memory: lesson.Bytes()}
}

// yielding gives the function by which long work lets other costly requests take a turn.
func yielding(ctx context.Context) func() error { return func() error { return middleware.Yield(ctx) } }
