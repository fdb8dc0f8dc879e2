package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// passwordPlaces say that § is a password. Any value that is no plain word must go.
var passwordPlaces = []string{
	"Password for staging: §", "- Password for the staging db: § (ask first)", "Password (staging): §",
	"**Password for prod**: `§`", "Staging password - §", "db password — §", "password -> §", "password → §",
	"Password:\n§", "Password:\n```\n§\n```", "password: |\n  §\n", "the password is **§**", "the pwd is §",
	"The password has been changed to §.", "the password for admin@shop.test is now §", "PW: §", "passcode §",
	"Use § as the password", "use `§` as your staging password.", "§ is the admin password for now",
	"log in as admin with § for the password", "| Password | § |", "user admin, password §, port 22",
	"| Host | User | Password |\n|---|---|---|\n| db | app | § |\n| cache | app | ask |",
	`{"name":"DB_PASSWORD","value":"§"}`, `{"value": "§", "name": "DB_PASSWORD"}`,
	`{\"key\": \"smtp_password\", \"type\": \"text\", \"value\": \"§\"}`, "- name: DB_PASSWORD\n  value: §\n",
	`<add key="DbPassword" value="§"/>`, "<name>db.password</name>\n<value>§</value>",
	"ParameterKey=DBPassword,ParameterValue=§", "name = \"DB_PASSWORD\"\nvalue = \"§\"",
	"gh secret set DB_PASSWORD --body §", "gh secret set SMTP -R shop/web -b '§'",
	"aws ssm put-parameter --name /prod/db/password --value §", "az keyvault secret set --name db --value §",
	"aws secretsmanager create-secret --name db --secret-string §", "echo § | gh secret set SMTP",
	"echo -n '§' | docker login -u me --password-stdin", "ENV DB_PASSWORD §", "setx DB_PASSWORD §",
	`os.Setenv("DB_PASSWORD", "§")`, "define('DB_PASSWORD', '§');", "CREATE USER app IDENTIFIED BY '§';",
	"ALTER ROLE app WITH PASSWORD '§';", "requirepass §", "keytool -list -storepass §", "sqlcmd -S db -U sa -P §",
	"docker exec db mysqldump -h db -u root shop -p§", "/usr/bin/mysql -u root \\\n  -p§", "mongosh -u app -p §",
	"Login: admin / §", "credentials ops@shop.test:§",
	"Das Passwort ist §", "Mot de passe : §", "la contraseña es §", "Senha: §", "Пароль от базы: §",
	"数据库密码是§，别外传", "パスワードは§です", "비밀번호는 §입니다",
}

// keyPlaces say less, so the value must look as a machine's does.
var keyPlaces = []string{
	"API key for the shop: §", "Use § as the API key", "§ is the deploy token", "Token (staging): §",
	`{"name": "API_KEY", "value": "§"}`, "gh secret set MAPS_KEY --body §", "S3_KEY=§", "npm config set _authToken §",
	"aws configure set aws_secret_access_key §", "The access token, valid until May, reads §",
	"I rotated the password this morning and got §", "credentials for the mirror are §",
	"The key for staging is §", "redis-cli AUTH §", "vercel env add API_KEY production §",
}

func wantMasked(t *testing.T, place, secret string) {
	t.Helper()
	text := strings.Replace(place, "§", secret, 1)
	if got, want := Mask(text), strings.Replace(place, "§", masked, 1); got != want {
		t.Errorf("Mask(%q) = %q", text, got)
	}
}

func TestPasswordsAreMaskedHoweverTheyAreNamed(t *testing.T) {
	passwords := []string{
		"hunter" + "2", "Tr0ub4" + "dor&3", "Summer" + "2026!", "blue-" + "tiger-42", made(20), hex(32),
	}
	for _, place := range passwordPlaces {
		for _, password := range passwords {
			wantMasked(t, place, password)
		}
	}
	for _, place := range []string{"Password for staging: §", `Use "§" as the password`, "gh secret set X --body §"} {
		wantMasked(t, place, "sword"+"fish")
	}
	wantMasked(t, "the passphrase is §", "correct-horse-"+"battery-staple")
}

func TestRandomValuesAreMaskedNearAName(t *testing.T) {
	for _, place := range keyPlaces {
		for _, length := range []int{20, 32, 64, 300} {
			wantMasked(t, place, made(length))
		}
	}
}

func TestNearlyEveryGeneratedKeyLooksRandom(t *testing.T) {
	const capitals, tries = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2000
	source := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{
		smallLetters + capitals + decimalDigits, smallLetters + capitals + decimalDigits + "+/",
		smallLetters + capitals + decimalDigits + "-_", smallLetters + decimalDigits, capitals + "234567",
	} {
		missed := 0
		for range tries {
			key := make([]byte, 24)
			for i := range key {
				key[i] = alphabet[source.IntN(len(alphabet))]
			}
			if lookOf(string(key)) != random {
				missed++
			}
		}
		if missed > tries/100 {
			t.Errorf("%d of %d keys made of %q do not look random", missed, tries, alphabet)
		}
	}
}

func TestTalkOfSecretsSurvives(t *testing.T) {
	for _, term := range []string{
		"SHA-256", "AES-256-GCM", "argon2id", "PBKDF2-HMAC-SHA256", "bcrypt(12)", "base64url", "HS256", "Ed25519",
		"1Password", "12-character", "256-bit", "2026-03-14", "v2.1.0", "OPS-1234", "docs/setup2.md", "vault.shop.test",
		"ops2@shop.test", "getUserPassword", "rotated", "k8s-managed",
	} {
		for _, place := range []string{
			"The password is § hashed", "the token is §", "Password for staging: §, I think", "Use § for the password",
			"The API key is in §", "| Password | § |", "Moved the secret to §",
		} {
			wantKept(t, strings.Replace(place, "§", term, 1))
		}
	}
	for _, text := range []string{
		"S3_KEY=uploads/report.csv", "S3_KEY=exports/2026/" + hex(32) + ".json", "OBJECT_STORE_KEY=report-2026.csv",
		"SSH_KEY=id_ed25519", "JIRA_KEY=OPS-1234", "REDIS_KEY=user:42:cart", "I18N_KEY=checkout.title",
		"GROUP_KEY=customer_id", "TLS_PRIVATE_KEY=certs/server.pem", "HOT_KEY=ctrl+shift+p",
		"mysql fills the disk, so run find /var -print0", "find /var/lib/mysql -print0", "mysql find /var -perm 600",
		"after mysql starts run cp -pr a b", "docker run --name mysql -p3306:3306 mysql:8", "mysql -u root -p shop",
		"after login run mkdir -p build", "ssh login -p 2222", "The --password prompts for it",
		"Fixed the password reset in " + hex(40), "Password reset: step2of3", "The password is Whirlpool512 hashed",
		"The token refresh failed for cus_" + made(14), "The token expired in request " + made(20),
		"The password policy is at https://docs.test/d/" + made(40), "Password for staging: ask Kim",
		"Use bcrypt as the password hash", "Use Argon2 as the password hasher", "form2b is the password reset page",
		`{"name":"DB_HOST","value":"db-01"}`, `{"name":"DB_PASSWORD","value":"${DB_PASSWORD}"}`,
		"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n", "- name: DB_PASSWORD\n- name: PORT\n  value: http80",
		`gh secret set DB_PASSWORD --body "$PASS"`, "gh secret set DB_PASSWORD < pass.txt",
		"cat pass.txt | docker login --password-stdin", `fields("password", "email")`, "Password: rotated",
		"The tests pass on node18", "Users are identified by email", "The token budget is 4096 on gpt-4o-mini",
		"Password for staging:\n\n- ask Kim", "密码使用SHA-256加密", "The key is user2item",
	} {
		wantKept(t, text)
	}
}

func TestPatternsOfGuardsSurvive(t *testing.T) {
	for _, pattern := range []string{
		`password = "\w+"`, `password\s*=\s*"[^"]+"`, `password="[^"]+"`, `api_key=.*`, `token: \S+`, `PASSWORD=.{8,}`,
		`Bearer [A-Za-z0-9._-]+`, `postgres://\w+:\w+@`, `AKIA[0-9A-Z]{16}`, `Bash(mysql -p* *)`,
		`Bash(* --password=* *)`, `Bash(* --password *)`, `Bash(mysql -p*)`, "BEGIN RSA PRIVATE" + " KEY",
	} {
		wantKept(t, pattern)
		wantKept(t, "- block: `Edit` containing `"+pattern+"`")
	}
	wantMasked(t, "PASSWORD=§", "Wint"+"er.*26")
}

func wantKept(t *testing.T, text string) {
	t.Helper()
	if got := Mask(text); got != text {
		t.Errorf("Mask(%q) = %q", text, got)
	} else if n := testing.AllocsPerRun(3, func() { Mask(text) }); n > 0 {
		t.Errorf("Mask(%q) allocates %v times", text, n)
	}
}
