package capture

import (
	"path"
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/event"
)

// newFile returns the decision that a new migration or decision record is.
func (c Context) newFile(f event.FileChange) []Decision {
	abs := c.Subject.Abs(f.Path)
	name := c.Subject.Rel(abs)
	isMigration := migration(name)
	if !isMigration && !record(name) || !f.Created || c.isMemory(abs) {
		return nil
	}
	if isMigration {
		return []Decision{{Text: line("Added migration "+name, openingComment(f.Text))}}
	}
	title, reason := summary(f.Text, "decision")
	return []Decision{{Text: line(strings.TrimSuffix("Added decision record "+name+": "+title, ": "), reason)}}
}

func inFolder(name, folders string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool {
		return shell.Among(folder, folders)
	})
}

func migration(name string) bool {
	base := strings.ToLower(path.Base(name))
	if inFolder(name, "test tests __tests__ testdata fixtures node_modules") ||
		containsAny(base, "down.", "_test.", ".test.", ".spec.") {
		return false
	}
	// Code about migrations lives in such folders too; a migration is SQL or numbered.
	digit := strings.IndexAny(base, "0123456789")
	numbered := digit == 0 || digit == 1 && hasAnyPrefix(base, "v", "m") || strings.HasPrefix(base, "version2")
	if shell.Among(path.Ext(base), ".md .txt .json .lock") {
		return false
	}
	return inFolder(name, "migrations migration migrate drizzle") && (numbered || path.Ext(base) == ".sql") ||
		path.Base(path.Dir(name)) == "versions" && inFolder(name, "alembic migrations") && base != "__init__.py"
}

func record(name string) bool {
	base := strings.ToLower(path.Base(name))
	const folders = "adr adrs decisions decision-records architecture-decisions"
	return shell.Among(path.Ext(base), ".md .mdx .rst .adoc") && !containsAny(base, "readme", "index.", "template") &&
		(inFolder(name, folders) || strings.HasPrefix(base, "adr-"))
}

// openingComment returns the prose of the comment that a file begins with.
func openingComment(content string) string {
	var comment []string
	for text := range strings.Lines(safe(content)) {
		marker, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
		// Directives to tools are one word, or look like "+goose Up" and "migrate:up".
		directive := !strings.Contains(rest, " ") || hasAnyPrefix(rest, "+", "-*-", "frozen_", "migrate:")
		if !shell.Among(marker, "-- // #") || directive {
			break
		}
		comment = append(comment, rest)
	}
	return strings.Join(comment, " ")
}

// generated returns the line for a command that creates a migration or a
// decision record.
func (c Context) generated(command shell.Command, output string) string {
	const valued = "-m --message -n --name -dir -ext --source -o --output-dir -p --project -s"
	options, words := shell.Options(command.Args, valued)
	if len(words) == 0 || shell.Has(options, "--dry-run --check --help -h --pretend") {
		return ""
	}
	if shell.Among(words[0], "npx bunx pnpm yarn bun bundle uv poetry python python3 php") {
		for words = words[1:]; len(words) > 0 && shell.Among(words[0], "exec run dlx python python3"); {
			words = words[1:]
		}
	}
	if len(words) < 2 {
		return ""
	}
	typed := shell.Base(words[0]) + " " + strings.Join(words[1:], " ") + " "
	what, name := "migration", strings.Join(shell.Values(options, "-m --message -n --name"), " ")
	if title, ok := strings.CutPrefix(typed, "adr new "); ok {
		what, name = "decision record", title
	} else if strings.HasPrefix(typed, "manage.py makemigrations ") {
		name = listedMigrations(output)
	} else if operands, ok := afterGenerator(typed); !ok {
		return ""
	} else if name == "" {
		name, _, _ = strings.Cut(operands, " ")
	}
	if strings.TrimSpace(name) == "" || strings.Contains(output, "Already in sync") ||
		!c.surelySucceeded(command) && !c.probablySucceeded(command, output) || !c.inProject(command) {
		return ""
	}
	return line("Added "+what+" "+name, "")
}

func afterGenerator(typed string) (operands string, ok bool) {
	for _, generator := range [...]string{
		"rails generate migration ", "rails g migration ", "alembic revision ", "flask db migrate ",
		"prisma migrate dev ", "artisan make:migration ", "dotnet ef migrations add ", "knex migrate:make ",
		"sqlx migrate add ", "diesel migration generate ", "supabase migration new ", "mix ecto.gen.migration ",
	} {
		if operands, ok := strings.CutPrefix(typed, generator); ok {
			return operands, true
		}
	}
	return "", false
}

func listedMigrations(output string) string {
	var names []string
	for word := range strings.FieldsSeq(output) {
		if migration(word) {
			names = append(names, word)
		}
	}
	return strings.Join(names, ", ")
}
