package secret

import (
	"strings"
	"sync"
)

// shortestKey is the length below which a word holds no provider's key.
const shortestKey = 16

// A shape is a kind of key that begins with a fixed prefix.
type shape struct {
	kind, prefix string
	// least is the shortest body. It is below the real length, so that a key
	// which was cut off is masked too.
	least int
	// extra holds the body's bytes other than letters and digits.
	extra string
	// common prefixes also begin ordinary names, so the body must look random.
	common bool
}

// Where one prefix begins another, the longer comes first.
var shapes = [...]shape{
	{"Anthropic key", "sk-ant-", 12, "_-", false},
	{"OpenAI key", "sk-proj-", 16, "_-", false},
	{"OpenRouter key", "sk-or-v1-", 16, "", false},
	{"OpenAI key", "sk-", 20, "_-", true},
	{"Stripe key", "sk_live_", 10, "", false},
	{"Stripe key", "sk_test_", 10, "", false},
	{"Stripe key", "rk_live_", 10, "", false},
	{"Stripe key", "rk_test_", 10, "", false},
	{"Stripe webhook secret", "whsec_", 16, "+/=", false},
	{"secret key", "sk_", 24, "_-", true},
	{"GitHub token", "ghp_", 16, "", false},
	{"GitHub token", "gho_", 16, "", false},
	{"GitHub token", "ghu_", 16, "", false},
	{"GitHub token", "ghs_", 16, "", false},
	{"GitHub token", "ghr_", 16, "", false},
	{"GitHub token", "github_pat_", 20, "_", false},
	{"GitLab token", "glpat-", 16, "_-.", false},
	{"GitLab token", "glptt-", 16, "_-.", false},
	{"GitLab token", "glrt-", 16, "_-.", false},
	{"GitLab token", "gldt-", 16, "_-.", false},
	{"AWS key", "AKIA", 16, "", false},
	{"AWS key", "ASIA", 16, "", false},
	{"Google key", "AIza", 24, "_-", false},
	{"Google client secret", "GOCSPX-", 16, "_-", false},
	{"Google access token", "ya29.", 20, "_-.", false},
	{"Slack token", "xoxb-", 12, "-", false},
	{"Slack token", "xoxp-", 12, "-", false},
	{"Slack token", "xoxa-", 12, "-", false},
	{"Slack token", "xoxc-", 12, "-", false},
	{"Slack token", "xoxe-", 12, "-", false},
	{"Slack token", "xoxr-", 12, "-", false},
	{"Slack token", "xoxs-", 12, "-", false},
	{"Slack token", "xapp-1-", 12, "-", false},
	{"npm token", "npm_", 30, "", false},
	{"PyPI token", "pypi-", 30, "_-", true},
	{"RubyGems key", "rubygems_", 30, "", false},
	{"Docker token", "dckr_pat_", 16, "_-", false},
	{"Hugging Face token", "hf_", 28, "", false},
	{"Groq key", "gsk_", 30, "", false},
	{"xAI key", "xai-", 30, "", false},
	{"Perplexity key", "pplx-", 30, "", false},
	{"Replicate token", "r8_", 30, "", false},
	{"NVIDIA key", "nvapi-", 30, "_-", true},
	{"LangSmith key", "lsv2_", 30, "_", true},
	{"Pinecone key", "pcsk_", 30, "_", true},
	{"SendGrid key", "SG.", 30, "_-.", true},
	{"Mailgun key", "key-", 32, "", true},
	{"Brevo key", "xkeysib-", 30, "-", false},
	{"Resend key", "re_", 28, "_", true},
	{"Twilio key", "SK", 32, "", true},
	{"Shopify token", "shpat_", 20, "", false},
	{"Shopify token", "shpca_", 20, "", false},
	{"Shopify token", "shppa_", 20, "", false},
	{"Shopify token", "shpss_", 20, "", false},
	{"Square token", "sq0atp-", 16, "_-", false},
	{"Square token", "sq0csp-", 16, "_-", false},
	{"Meta or Square token", "EAA", 56, "_-", true},
	{"DigitalOcean token", "dop_v1_", 20, "", false},
	{"DigitalOcean token", "doo_v1_", 20, "", false},
	{"Databricks token", "dapi", 32, "", true},
	{"Vault token", "hvs.", 20, "_-", true},
	{"Doppler token", "dp.pt.", 20, "", false},
	{"Doppler token", "dp.st.", 20, "_-.", false},
	{"1Password token", "ops_eyJ", 20, "_-+/=", false},
	{"age key", "AGE-SECRET-KEY-1", 20, "", false},
	{"Linear key", "lin_api_", 20, "", false},
	{"Notion token", "ntn_", 30, "", false},
	{"Notion token", "secret_", 40, "", true},
	{"Atlassian token", "ATATT", 30, "_-=", false},
	{"Figma token", "figd_", 20, "_-", false},
	{"Postman key", "PMAK-", 24, "-", false},
	{"Grafana token", "glsa_", 24, "_", false},
	{"Grafana token", "glc_", 30, "+/=", false},
	{"Sentry token", "sntrys_", 24, "_+/=", false},
	{"Sentry token", "sntryu_", 24, "", false},
	{"New Relic key", "NRAK-", 20, "", false},
	{"Supabase key", "sbp_", 30, "", false},
	{"Supabase key", "sb_secret_", 20, "_-", false},
	{"PlanetScale token", "pscale_", 30, "_-.=", true},
	{"Netlify token", "nfp_", 30, "", false},
	{"Fly token", "fo1_", 30, "_-", true},
	{"Heroku key", "HRKU-", 24, "_-", false},
	{"Pulumi token", "pul-", 40, "", false},
	{"Tailscale key", "tskey-", 20, "-", true},
	{"SonarQube token", "sqp_", 30, "", false},
	{"JWT", "eyJ", 24, "_-.=", false},
	// The body of a key file whose first line is gone, and a whole file in base64.
	{privateKind, "MII", 56, base64Extra, true},
	{privateKind, "b3BlbnNzaC1rZXktdjE", 8, base64Extra, false},
	{privateKind, "LS0tLS1CRUdJTi", 40, base64Extra, false},
}

const (
	privateKind = "private key"
	base64Extra = "+/="
)

// providerKey returns a key that begins in the word s[start:end].
func providerKey(s string, start, end int) span {
	if len(s)-start < shortestKey || run(s[:start+shortestKey], end, "_-.+/") < start+shortestKey {
		return span{}
	}
	// The word may open with the rest of an escape: \n, %3D.
	escaped := start
	if start > 0 && s[start-1] == '\\' {
		escaped++
	} else if start > 0 && s[start-1] == '%' {
		escaped += 2
	}
	for i := start; i < end; i++ {
		if i == start || i == escaped || !alnum(s[i-1]) {
			if p := keyAt(s, i); p.found() {
				return p
			}
		}
	}
	// Mailchimp marks its keys at the end: 32 digits and a data centre.
	if body, centre, ok := strings.Cut(s[start:end], "-us"); ok && len(body) == 32 &&
		skip(body, 0, "0123456789abcdef") == 32 && centre != "" && skip(centre, 0, "0123456789") == len(centre) {
		return span{"Mailchimp key", start, end}
	}
	return span{}
}

// openings has, for each byte, a bit for each byte that follows it at the start
// of a prefix. It spares most words the walk through the table.
var openings = sync.OnceValue(func() *[256]uint64 {
	var bits [256]uint64
	for k := range shapes {
		bits[shapes[k].prefix[0]] |= 1 << (shapes[k].prefix[1] % 64)
	}
	return &bits
})

func keyAt(s string, i int) span {
	if i+1 >= len(s) || openings()[s[i]]&(1<<(s[i+1]%64)) == 0 {
		return span{}
	}
	for k := range shapes {
		shape := &shapes[k]
		if shape.prefix[0] != s[i] || !strings.HasPrefix(s[i:], shape.prefix) {
			continue
		}
		from := i + len(shape.prefix)
		body := s[from:run(s[:min(len(s), from+longestValue)], from, shape.extra)]
		body = strings.TrimRight(body, ".")
		if len(body) < shape.least || shape.common && !looksLikeKey(body) {
			continue
		}
		if shape.kind == privateKind {
			return span{shape.kind, i, keyBody(s, i)}
		}
		return span{shape.kind, i, len(strings.TrimRight(s[:run(s, from, shape.extra)], "."))}
	}
	return span{}
}

// looksLikeKey asks less than [isRandom], since a prefix or a URL has already
// said that this is a key.
func looksLikeKey(body string) bool {
	m := measure(body)
	return m.unbroken >= 16 && (m.digits > 0 || m.unbroken == len(body) || m.humps > 4) || m.digits > 1 && m.humps > 2
}

// largestKey is above the size of an armoured 8,192-bit key with subkeys.
const largestKey = 32 << 10

// privateKey returns the armoured key whose "BEGIN" ends the word s[start:end].
func privateKey(s string, start, end int) span {
	label, _, ok := strings.Cut(s[end:min(len(s), end+48)], "--")
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return span{}
	}
	start = max(start, len(strings.TrimRight(s[:end-len("BEGIN")], "-")))
	body := skip(s, end+len(label), "-")
	rest, _, _ := strings.Cut(s[body:min(len(s), body+largestKey)], "-BEGIN ")
	if at := strings.Index(rest, "END"+label); at >= 0 && !strings.Contains(rest[:at], " and ") {
		return span{privateKind, start, skip(s, body+at+len("END"+label), "-")}
	}
	end = keyBody(s, body)
	if end == body {
		return span{} // only talk of a key
	}
	return span{privateKind, start, end}
}

// keyBody returns the end of the lines of a key that has no closing line.
// Spaces or a literal \n may stand for its line breaks.
func keyBody(s string, end int) int {
	for i, width := end, 0; ; {
		i = skip(s, i, " \t\r\n>")
		if strings.HasPrefix(s[i:], `\n`) || strings.HasPrefix(s[i:], `\r`) {
			i += 2
			continue
		}
		if strings.HasPrefix(s[i:], "Proc-Type: ") || strings.HasPrefix(s[i:], "DEK-Info: ") {
			i = run(s, i+strings.IndexByte(s[i:], ' ')+1, ",-")
			continue
		}
		line := s[i:run(s, i, base64Extra)]
		m := measure(line)
		// A short line is the key's last, unless it is the next word of the text.
		last := m.humps+m.digits+m.symbols > 0 || m.uppers > 1
		if len(line) < 16 && (!last || width > 0 && width < 16) {
			return end
		}
		i += len(line)
		end, width = i, len(line)
	}
}
