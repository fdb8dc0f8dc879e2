package terms_test

import (
	"slices"
	"strings"
	"testing"

	"heed/internal/terms"
)

func share(a, b string) bool {
	return slices.ContainsFunc(terms.Of(a), func(term string) bool { return slices.Contains(terms.Of(b), term) })
}

func TestFormsOfAWordShareATerm(t *testing.T) {
	for _, forms := range []string{
		"SKU SKUs skus SKU's listSKUsByShop", "CPU CPUs", "PR PRs prs", "PDF pdfs", "API APIs", "menu menus",
		"status statuses", "deploy deployed Deploying", "wrote write", "café CAFE", "userId user_id",
		"C++ c++ C++17 cpp", "C# csharp", "Notepad++ notepad",
		"책 책을 책은 책이 책에서 책으로", "배포 배포를 배포는", "倉庫 倉庫の在庫",
		"поставщик поставщика Поставщиками поставщику", "новый новая новой новых", "счёт счета счетов",
		"كتاب الكتاب",
	} {
		words := strings.Fields(forms)
		for _, word := range words[1:] {
			if !share(words[0], word) {
				t.Errorf("%s has %q, but %s has %q", words[0], terms.Of(words[0]), word, terms.Of(word))
			}
		}
	}
}

func TestOtherWordsShareNone(t *testing.T) {
	for _, pair := range []string{"C++ C", "C# C", "C++ C#", "F# F", "http https", "CSS CS", "책 책상", "the the"} {
		if a, b, _ := strings.Cut(pair, " "); share(a, b) {
			t.Errorf("%s has %q, and %s has %q", a, terms.Of(a), b, terms.Of(b))
		}
	}
}

func TestWordsComeWithTheirOffsets(t *testing.T) {
	const text = "Don't mix C++/C#, a+b, PR#12 or snake_case. 倉庫"
	var got []string
	for at, word := range terms.Words(text) {
		got = append(got, text[at:at+len(word)])
	}
	if want := strings.Fields("Don't mix C++ C# a b PR 12 or snake_case 倉庫"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVagueTermsWeighLess(t *testing.T) {
	for word, telling := range map[string]bool{"invoice": true, "C++": true, "C#": true, "update": false, "x": false} {
		if weight := terms.Weight(terms.Of(word)[0]); (weight == 1) != telling {
			t.Errorf("%s weighs %v", word, weight)
		}
	}
}
