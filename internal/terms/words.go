package terms

import (
	"strings"
	"sync"
	"sync/atomic"
)

// A list is words between spaces, each with a colon and a value if it has one.
type list struct {
	words   string
	lookups atomic.Int64
	once    sync.Once
	values  map[string]string
}

// fewLookups are quicker made in the text itself than by building a map. Most events need no more.
const fewLookups = 100

func (l *list) lookup(word string) (value string, ok bool) {
	if l.lookups.Load() < fewLookups {
		l.lookups.Add(1)
		return l.search(word)
	}
	l.once.Do(func() {
		l.values = make(map[string]string, strings.Count(l.words, " "))
		for pair := range strings.FieldsSeq(l.words) {
			word, value, _ := strings.Cut(pair, ":")
			l.values[word] = value
		}
	})
	value, ok = l.values[word]
	return value, ok
}

func (l *list) search(word string) (value string, ok bool) {
	const spaces = " \t\n"
	for rest := l.words; word != ""; {
		at := strings.Index(rest, word)
		if at < 0 {
			break
		}
		start := strings.LastIndexAny(rest[:at], spaces) + 1
		end := at + strings.IndexAny(rest[at:], spaces) // a list ends in a new line
		if listed, value, _ := strings.Cut(rest[start:end], ":"); listed == word {
			return value, true
		}
		rest = rest[end+1:]
	}
	return "", false
}

func (l *list) has(word string) bool {
	_, ok := l.lookup(word)
	return ok
}

// stopWords say nothing of a subject: function words, and the words of a bare
// reply. Other languages' are there only where English has no use for them.
var stopWords = list{words: `
	a about above after again against all also am an and any are as at be because been before being below between
	both but by can cannot could did do does doing done down during each either else ever few for from further had
	has have having he her here hers herself him himself his how i if in into is it its itself just let lets may me
	might more most must my myself no nor not now of off on once only onto or other our ours ourselves out over own
	same shall she should so some such than that the their theirs them themselves then there these they this those
	through to too under until up upon us very was we were what when where whether which while who whom whose why
	will with would you your yours yourself always never dont im ive really quite please pls thanks thank thx yes
	yeah yep nope ok okay sure hi hey hello oh wow hmm continue proceed ahead lgtm alright der das den dem des ein
	eine einen und oder nicht ist sind wir ich sie mit von zu fur auf im bei wie bitte ja nein danke weiter le la
	les un une et ou du de en est sont pas que qui dans pour avec sur nous je ce au oui merci el los las una y es
	por para con del se su como si gracias um uma do da nao em il di che per и в не на с что как по для это к из да
	нет
`}

// stopPairs are the function words of unspaced scripts.
var stopPairs = list{words: `
	的 了 是 在 和 我 你 吗 呢 吧 这 那 们 个 请 好 就 都 也 好的 我们 什么 怎么 可以 这个 那个
	一下 一个 继续 谢谢 はい です ます した して ない から ので のは する いる ある くだ ださ さい 네
	니다 세요 습니 합니 해줘 주세 계속
`}

// particles are what Korean joins to a noun.
var particles = list{words: `
	은 는 이 가 을 를 의 에 와 과 도 만 로 으로 에서 에게 한테 까지 부터 보다 처럼 마다 이나 이랑 랑
	하고 에는 에도 에서는 에서도 으로는 로는 만은 이다 입니다 이에요 예요 들 들은 들이 들을
`}

// vagueStems are words of almost any request or note. They help to rank, but
// are too weak to call an entry relevant.
var vagueStems = list{words: `
	add make use get go take give put set tri want need like look see show tell know think find keep come say ask
	check fix run updat chang creat remov write read work help start stop explain mean happen thing stuff someth
	anyth everyth way new old good great nice fine cool perfect sound right wrong bad better next last first one two
	time still alreadi mani much kind type sort lot bit file code line function issu problem decid
`}

// irregular maps forms that a stemmer cannot reduce.
var irregular = list{words: `
	ate:eat eaten:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring
	built:build came:come caught:catch children:child chose:choose chosen:choose dealt:deal drank:drink drawn:draw
	drew:draw driven:drive drove:drive fed:feed feet:foot fell:fall fallen:fall felt:feel flew:fly flown:fly
	forgot:forget forgotten:forget fought:fight found:find froze:freeze frozen:freeze gave:give given:give goes:go
	gone:go got:get gotten:get grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide hung:hang
	indices:index kept:keep knew:know known:know learnt:learn led:lead lent:lend lost:lose made:make meant:mean
	men:man met:meet mice:mouse overridden:override overwritten:overwrite overwrote:overwrite paid:pay people:person
	ran:run rebuilt:rebuild rewritten:rewrite rewrote:rewrite ridden:ride rode:ride risen:rise said:say sang:sing
	sat:sit saw:see seen:see sent:send shot:shoot shown:show shrank:shrink shrunk:shrink slept:sleep sold:sell
	sought:seek spent:spend spoke:speak spoken:speak stole:steal stolen:steal stood:stand stuck:stick sung:sing
	swam:swim taken:take taught:teach thought:think threw:throw thrown:throw told:tell took:take
	understood:understand went:go woke:wake women:woman won:win wore:wear worn:wear written:write wrote:write
	decision:decide decisions:decide cpp:c++ csharp:c# db:database dbs:database repo:repository repos:repository
`}
