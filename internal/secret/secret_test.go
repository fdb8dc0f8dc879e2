package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// made returns n bytes that look like a key's. Secrets are put together at run
// time, so that no scanner finds one in this file.
func made(n int) string {
	return from("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", n)
}

func hex(n int) string { return from("0123456789abcdef", n) }

func from(alphabet string, n int) string {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(b)
}

func TestEveryShapeIsMaskedWhereverItStands(t *testing.T) {
	for _, shape := range shapes {
		key := shape.prefix + made(shape.least+8)
		for _, around := range []string{
			"§", "use § here", "(§).", `"§"`, "`§`,", `a\n§`, "x=§&y=1", "%20§", "鍵は§です", "old_§",
		} {
			wantMasked(t, around, key)
		}
	}
}

func TestMask(t *testing.T) {
	armour := func(edge string) string { return "-----" + edge + " RSA PRIVATE" + " KEY-----" }
	body := made(64) + "\n" + made(63) + "+\n" + made(10) + "=="
	weak := "hunter" + "2x!"
	for _, c := range []struct{ text, secret string }{
		{"@", "sk-" + "ant-api03-" + made(40) + "_" + made(30) + "-AA"},
		{"key @.", "sk-" + made(48)},
		{"@", "gh" + "p_" + strings.Repeat("a", 36)},
		{"@", "AK" + "IA" + strings.ToUpper(made(16))},
		{"@", "xox" + "b-1234567890-1234567890-" + made(24)},
		{"@", "S" + "G." + made(22) + "." + made(43)},
		{"@", "S" + "K" + hex(32)},
		{"@", hex(32) + "-us" + "12"},
		{"jwt @, then", "ey" + "J" + made(17) + ".ey" + "J" + made(40) + "." + made(43)},
		{"bot123456789:@/send", "A" + "A" + made(33)},
		{"before\n@\nafter", armour("BEGIN") + "\n" + body + "\n" + armour("END")},
		{"flat @ after", armour("BEGIN") + " " + strings.ReplaceAll(body, "\n", " ") + " " + armour("END")},
		{"cut @ and so on", armour("BEGIN") + " " + strings.ReplaceAll(body, "\n", " ")},
		{`{"k": "@"}`, armour("BEGIN") + `\n` + strings.ReplaceAll(body, "\n", `\n`)},
		{"@", armour("BEGIN") + "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC," + hex(32) + "\n\n" + body},
		{"@\nthe end", "MI" + "I" + body},
		{"postgres://app:@@db:5432/x", "swordfish"},
		{"redis://:@@cache", "p@ss"},
		{"amqp://u:@@host/v", "a/b+c"},
		{"https://@@github.com/a/b", hex(40)},
		{"app:@@tcp(db:3306)/x", weak},
		{"https://x.test/?a=1&access_token=@&b=2", made(20)},
		{"https://x.test/?sig=@", made(40)},
		{"https://hooks.slack.com/" + "services/@", "T0000/B0000/" + made(24)},
		{"https://discord.com/api/" + "webhooks/@ posts", "1234567890/" + made(60)},
		{"DB_PASSWORD=@ make", "swordfish"},
		{"PGPASSWORD=@ psql", "postgres"},
		{"export API_KEY='@'", hex(32)},
		{"STRIPE_KEY=@", made(12)},
		{"DEPLOY_TOKEN=@", "ABCDEFGHIJKLMNOP"},
		{"SECRET_KEY_BASE=@", hex(64)},
		{"aws_secret_access_key = @", made(19) + "/" + made(20)},
		{"GITHUB_TOKEN_2=@.", made(9)},
		{"Server=x;Password=@;Database=y", weak},
		{"AccountKey=@;EndpointSuffix=x", made(86) + "=="},
		{"//registry.npmjs.org/:_authToken=@", hex(8) + "-" + hex(4) + "-" + hex(12)},
		{"db:\n  password: @\n", "swordfish"},
		{"Staging password: @ (rotate it)", weak},
		{"**Password:** @", weak},
		{"**API key**: `@`", hex(32)},
		{`{"clientSecret": "@"}`, "correct horse"},
		{`{\"password\":\"@\"}`, "swordfish"},
		{`'password' => '@',`, "swordfish"},
		{`apiKey := "@"`, made(16)},
		{`env["AUTH_TOKEN"] = "@"`, made(16)},
		{"<password>@</password>", "swordfish"},
		{"X-Api-Key: @", hex(32)},
		{"login --password @ --verbose", "swordfish"},
		{"login --password=@", "swordfish"},
		{"deploy --token @", made(20)},
		{"mysql -u root -p@ shop", weak},
		{"sshpass -p '@' ssh host", "swordfish"},
		{"docker login -u me -p @", "swordfish"},
		{"curl -u admin:@ https://x.test", "swordfish"},
		{`-H "Authorization: Bearer @"`, hex(32)},
		{"Authorization: Basic @", "dXNlcjpw" + "YXNz"},
		{`{"authorization": "token @"}`, hex(40)},
		{"send Bearer @ along", made(30)},
		{"the password is @", weak},
		{"The password for the staging db is @, for now", "Tr0ub4" + "dor&3"},
		{`the passphrase is "@"`, "correct horse"},
		{"Changed the password to @.", weak},
		{"log in with password @ first", weak},
		{"Password: ```@```", weak},
		{"the password is ``@`` for now", weak},
		{"Password:\n~~~text\n@\n~~~", weak},
		{"The staging password is @", "swordfish"},
		{"The password for the wifi is @. Ask first.", "Sunshine"},
		{"- 2027-01-04: The admin password is @ <!-- 14:20 by:user -->", "admin"},
		{"our API key is @.", hex(32)},
	} {
		before, after, _ := strings.Cut(c.text, "@")
		text := before + c.secret + after
		if got, want := Mask(text), before+masked+after; got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
		if found := Find(text); len(found) != 1 || found[0].Offset != len(before) || found[0].Kind == "" {
			t.Errorf("Find(%q) = %v, want one at %d", text, found, len(before))
		}
	}
}

func TestCleanTextSurvivesWithoutAllocating(t *testing.T) {
	for _, text := range []string{
		"", "commit " + hex(40), "sha256:" + hex(64), "id 3b116c4e-0be6-403f-a3b1-8f29803d0d2b", "key=value",
		"cache key: " + hex(40), "key: 3b116c4e-0be6-403f-a3b1-8f29803d0d2b", "session:3b116c4e commit:530e707",
		"max_tokens=4096", "MAX_TOKEN=4096", "token_limit: 100000", "token: the unit of text", "TOKEN_TTL=3600",
		"eos_token='</s>'", "PASSWORD=$DB_PASSWORD", `TOKEN="${CI_TOKEN}"`, "API_KEY=$(cat key)",
		"token: ${{ secrets.TOKEN }}", "API_KEY=<your key>", "API_KEY=your_key_here", "PASSWORD=...", "PASSWORD=****",
		"PASSWORD=", "Set PASSWORD= and restart", "password: required", "PASSWORD_FILE=/run/secrets/db",
		"PWD=/home/dev/project", "password=password", "password = getpass()", "password: string",
		`apiKey: process.env.API_KEY`, `token = os.environ["TOKEN"]`, "password=args.password",
		"if password == other", "The password is stored in the vault.", "The password is bcrypt-hashed.",
		"the token is base64-encoded", "The secret is to keep it simple.", "Password: ask the team lead",
		"Pass the token to auth2/client.go", "The key is user_id", "Use the --password flag, or --password-stdin",
		"--token $TOKEN", "first pass: parsing", "secret: shared between services", "Authorization: Bearer $TOKEN",
		"Authorization: Bearer <token>", "Authorization: required for admins", "Bearer authentication",
		"postgres://app:${PASSWORD}@db/x", "https://example.com:8080/a@b", "ssh://git@github.com/a/b",
		"https://x.test/@scope/pkg", "git@github.com:a/b.git", "sk-learn-pipeline-for-the-ranking-model",
		"task-1234567890abcdefghijklmnop", "npm_config_registry_override_setting_name",
		"re_compile_every_pattern_at_start_up_2", "hf_hub_download_with_many_retries_enabled", "mkdir -p build",
		"docker run -p 80:80 mysql", "Keys begin with -----BEGIN PRIVATE" + " KEY----- on their first line.",
		"primary_key=True", "PARTITION_KEY=customer_id", "sort_key: created_at", "The password reset flow is v2beta",
		"auth: oauth2", "design token: blue-500", "credentials: 'include'", "トークンの上限は4096です。",
	} {
		wantKept(t, text)
	}
}

func TestWhatAPasswordIsLikeSurvives(t *testing.T) {
	const words = "wrong incorrect invalid required optional mandatory missing expired unchanged different hidden " +
		"case-sensitive temporary unknown stolen elsewhere empty weak long set reset visible sensitive necessary " +
		"SHA-256 present ambiguous random"
	for word := range strings.FieldsSeq(words) {
		wantKept(t, "Login fails if the password is "+word+".")
	}
}

func FuzzMask(f *testing.F) {
	for _, seed := range []string{
		"password='a b' token=" + made(20), "a://b:c@d", "-----BEGIN PRIVATE" + " KEY----- " + made(30),
		`<secret>x\"`, "the password for x is y1y1y1", "curl -u a:bcd --token x", "Authorization: Basic " + made(12),
		"a:bcd@tcp(", "mysql -pabc",
	} {
		f.Add(seed)
	}
	for _, place := range passwordPlaces {
		f.Add(strings.Replace(place, "§", made(12), 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		once := Mask(text)
		if left := Find(once); left != nil {
			t.Errorf("Mask(%q) = %q, which still holds %v", text, once, left)
		}
		if (once == text) != (Find(text) == nil) {
			t.Errorf("Mask and Find disagree on %q", text)
		}
	})
}

func BenchmarkMask(b *testing.B) {
	words := strings.Fields(`Use SQLite instead of Postgres, because one file needs no server. The importer in
		pkg/load.go retries 3 times; see commit 530e707 and the notes on deployment: prices are cached for an hour
		(never longer) while a token budget limits what is shown to each agent that reads from this list after review`)
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for text.Len() < 1<<18 {
		text.WriteString(words[random.IntN(len(words))] + " ")
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		Mask(text.String())
	}
}
