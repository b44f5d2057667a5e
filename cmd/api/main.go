// Command api is Pig, a referee for the dice game. Without a subcommand it serves.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/pig/internal/repo"
	"example.com/pig/internal/repo/database"
)

type commands struct {
	Serve       serveCmd       `cmd:"" default:"withargs" help:"Serve the API and the table. This is the default."`
	Verify      verifyCmd      `cmd:"" help:"Check a game's events and dice, or every game of a database."`
	Simulate    simulateCmd    `cmd:"" help:"Play a tournament between strategies."`
	Backup      backupCmd      `cmd:"" help:"Copy a SQLite database to a new file, also while it serves."`
	Restore     restoreCmd     `cmd:"" help:"Put a backup in place, and give its games in play new seeds."`
	Copy        copyCmd        `cmd:"" help:"Copy a SQLite database into an empty PostgreSQL one."`
	Healthcheck healthcheckCmd `cmd:"" help:"Ask a running service whether it is ready."`
	Version     versionCmd     `cmd:"" help:"Print the version."`
}

// console is where a command writes.
type console struct{ out, err io.Writer }

func (c console) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.out, format+"\n", args...) // with nobody listening there is nobody to tell
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], console{out: os.Stdout, err: os.Stderr}))
}

// run gives the exit code: 1 if the command failed, and 2 if it was not understood.
func run(ctx context.Context, args []string, con console) int {
	if err := setImageDefaults(); err != nil {
		_, _ = fmt.Fprintf(con.err, "pig: %s\n", err)
		return 1
	}
	parser := kong.Must(&commands{}, kong.Name("pig"), kong.Description("A referee for the dice game Pig."),
		kong.Writers(con.out, con.err), kong.Bind(con), kong.BindTo(ctx, (*context.Context)(nil)))
	command, err := parser.Parse(args)
	if err != nil {
		_, _ = fmt.Fprintf(con.err, "pig: %s (see --help)\n", withoutPasswords(err, args))
		return 2
	}
	if err := command.Run(); err != nil {
		_, _ = fmt.Fprintf(con.err, "pig: %s\n", strings.Join(strings.Fields(withoutPasswords(err, args)), " "))
		return 1
	}
	return 0
}

// withoutPasswords gives an error's text. An argument in the wrong place is often quoted there, and may be a database's URL.
func withoutPasswords(err error, args []string) string {
	text := err.Error()
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if database.MayHoldPassword(arg) {
			const hidden = "(an argument with a password)"
			text = strings.NewReplacer(strconv.Quote(arg), hidden, arg, hidden).Replace(text)
		}
	}
	return text
}

type databaseFlag struct {
	Database string `env:"PIG_DATABASE" default:"pig.db" help:"A SQLite file, a postgres:// URL, or PostgreSQL's host=... dbname=... settings."`
}

func storeOptions(database string) repo.Options {
	return repo.Options{Database: database, Now: time.Now}
}

type versionCmd struct{}

func (versionCmd) Run(con console) error {
	_, err := fmt.Fprintln(con.out, "pig", version())
	return err
}

// release is set by the linker where there is no checkout, as in the Dockerfile.
var release string

// version gives release if it is set, and otherwise the version that the go command took from the tag or the commit.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "devel"
}
