package reader

// The word lists are constants, so that nothing is built at start-up. Each
// word stands between bars, in lower case. They cover English, German, French,
// Spanish, Portuguese, Italian, Dutch, Polish, Russian, Turkish, Vietnamese,
// Chinese, Japanese and Korean; a file in another language is read by its
// structure alone, and keeps more of its text.

// Labels of the fields of an entry, by what they hold.
const (
	ruleLabels = "|rule|new rule|the rule|rule going forward|prevention rule|lesson|lesson learned|learning|" +
		"key learning|correction|fix|the fix|solution|instead|do|do instead|do this|what to do|what to do instead|" +
		"correct|correct approach|correct behavior|correct behaviour|right|action|suggested action|prevention|" +
		"takeaway|going forward|next time|always|never|don't|avoid|resolution|guideline|regel|lösung|lektion|" +
		"korrektur|richtig|règle|leçon|correctif|regla|lección|solución|corrección|regra|lição|solução|correção|" +
		"regola|lezione|soluzione|oplossing|zasada|rozwiązanie|правило|урок|решение|вывод|исправление|как надо|" +
		"kural|çözüm|quy tắc|bài học|规则|規則|教训|教訓|解决|解决方案|修复|修复方案|正确做法|避免方法|纠正|ルール|" +
		"対策|解決策|学び|再発防止|규칙|교훈|해결|해결책|"
	decisionLabels = "|decision|the decision|decided|chosen|choice|title|entscheidung|décision|decisión|decisão|" +
		"decisione|besluit|beslissing|decyzja|решение|karar|quyết định|决定|决策|決定|決定事項|결정|"
	exceptionLabels = "|exception|exceptions|except|unless|caveat|scope|when|applies to|applies when|trigger|" +
		"ausnahme|excepción|exceção|eccezione|uitzondering|wyjątek|исключение|istisna|ngoại lệ|例外|예외|"
	reasonLabels = "|why|why it matters|reason|reasons|reasoning|rationale|because|how to apply|warum|grund|" +
		"begründung|pourquoi|raison|por qué|razón|motivo|por quê|razão|perché|waarom|reden|dlaczego|powód|почему|" +
		"причина|neden|lý do|原因|理由|为什么|이유|"
	storyLabels = "|context|background|what happened|what went wrong|what i did wrong|what i did|mistake|the mistake|" +
		"slip|did|wrong|error|problem|issue|symptom|incident|situation|cause|root cause|impact|consequence|" +
		"consequences|implications|result|outcome|summary|details|implementation|implementation details|example|" +
		"evidence|options|options considered|considered|alternatives|alternatives considered|trade-offs|tradeoffs|" +
		"kontext|fehler|ursache|folgen|auswirkung|contexte|problème|erreur|conséquences|contexto|problema|causa|" +
		"erro|impacto|consecuencias|consequências|alternativas|contesto|errore|probleem|oorzaak|kontekst|błąd|" +
		"контекст|проблема|ошибка|последствия|sorun|hata|bối cảnh|vấn đề|背景|问题|問題|错误|现象|根因|影响|影響|" +
		"症状|状況|結果|배경|문제|증상|원인|효과|영향|"
	detailLabels = "|id|priority|severity|area|category|tags|source|metadata|author|by|owner|deciders|files|related|" +
		"related files|see also|revisit|"
	statusLabels = "|status|state|statut|estado|stato|статус|durum|trạng thái|状态|状態|ステータス|상태|"
	dateLabels   = "|date|when|logged|added|created|recorded|decided|decided on|established|learned|updated|" +
		"last updated|timestamp|date added|datum|fecha|data|дата|tarih|ngày|日期|时间|日付|日時|날짜|일자|"
	// deadlines label dates that are not the entry's own.
	deadlines = "|due|until|deadline|revisit|review|expires|expiry|next|target|launch|last|frist|bis|échéance|hasta|" +
		"prazo|срок|截止|期限|"
)

// Words of headings.
const (
	archiveWords = "|archive|archives|archived|retired|superseded|obsolete|withdrawn|revoked|inactive|archiv|" +
		"archiviert|veraltet|archivé|archivés|archivées|obsolète|obsolètes|archivo|archivado|archivadas|archivados|" +
		"obsoleto|obsoletas|arquivo|arquivado|arquivadas|archivio|archiviate|archief|gearchiveerd|archiwum|архив|" +
		"устарело|устаревшие|arşiv|归档|已归档|存档|已废弃|废弃|アーカイブ|廃止|廃止済み|보관|보관됨|아카이브|폐기|"
	// bans head lists of what must not be done. negations open a sentence that says so itself.
	bans = "|never|don't|don’t|dont|don'ts|don’ts|donts|do not|not to|must not|not allowed|avoid|forbidden|banned|" +
		"prohibited|anti-patterns|antipatterns|nie|niemals|vermeiden|verboten|jamais|ne pas|éviter|interdit|nunca|" +
		"evitar|prohibido|proibido|no hacer|não fazer|evitare|vietato|nooit|nigdy|никогда|нельзя|запрещено|asla|" +
		"不要|禁止|避免|금지|"
	negations = "|never|don't|don’t|dont|not|no|avoid|stop|nie|niemals|nicht|kein|keine|jamais|ne|nunca|não|non|mai|" +
		"nooit|niet|nigdy|не|никогда|нельзя|asla|不要|禁止|ない|금지|"
	// entryNouns name one entry, as in "Lesson 3".
	entryNouns = "|correction|lesson|learning|decision|entry|rule|mistake|slip|adr|korrektur|lektion|entscheidung|" +
		"regel|leçon|décision|règle|lección|decisión|regla|lição|decisão|regra|lezione|decisione|урок|решение|" +
		"правило|教训|教訓|决定|决策|決定|교훈|결정|"
	// listNouns name the entries of a log as a whole.
	listNouns = "|corrections|lessons|learnings|decisions|entries|korrekturen|lektionen|entscheidungen|einträge|" +
		"leçons|décisions|entrées|correcciones|lecciones|decisiones|entradas|correções|lições|decisões|correzioni|" +
		"lezioni|decisioni|beslissingen|lessen|decyzje|уроки|решения|решений|поправки|поправок|записи|kararlar|" +
		"决策记录|纠正记录|经验教训|决定事项|"
	// genericWords make headings that say nothing of what stands under them.
	genericWords = "|knowledge|base|memory|index|daily|active|current|recent|latest|new|log|history|journal|progress|" +
		"rules|notes|facts|general|misc|other|learned|key|all|the|of|and|session|decision|correction|aktiv|aktuell|" +
		"regeln|notizen|actives|règles|historique|des|activas|reglas|notas|ativas|regras|активные|правила|журнал|" +
		"记录|記録|기록|"
	// guideHeadings head a section about a log itself. formatHeadings may also head real rules.
	guideHeadings = "|how to use|how it works|legend|legende|légende|leyenda|legenda|记录格式|使用说明|使用方法|" +
		"記録フォーマット|使い方|"
	formatHeadings = "|format|log format|file format|template|templates|example|usage|instructions|structure|purpose|" +
		"about|guidelines|vorlage|modèle|formato|plantilla|modelo|modello|формат|шаблон|格式|模板|フォーマット|" +
		"テンプレート|형식|템플릿|"
	// guideWords and guideGlue make headings such as "How to add an entry" and "Decision template".
	guideWords  = "|how|when to|about|adding|using|format|template|example|"
	guideGlue   = "|when|to|use|add|write|read|record|works|a|an|the|for|of|new|file|log|document|"
	sampleWords = "|example|examples|sample|template|beispiel|exemple|ejemplo|exemplo|esempio|voorbeeld|przykład|" +
		"пример|örnek|ví dụ|示例|範例|例|記入例|예시|"
	legendWords = "|legend|meaning|meanings|definition|definitions|description|values|levels|key|"
	// choiceVerbs open, and choicePhrases stand in, a heading that is a decision and not a subject.
	choiceVerbs = "|chose|choose|chosen|decided|decision|adopt|adopted|keep|kept|drop|dropped|switch|switched|move|" +
		"moved|migrate|migrated|replace|replaced|remove|removed|picked|using|used|no|we|why|"
	choicePhrases    = "|instead of|rather than|over|not|is|are|will|must|should|stays|"
	contentsHeadings = "|contents|table of contents|toc|inhalt|inhaltsverzeichnis|sommaire|table des matières|índice|" +
		"indice|sumário|inhoud|spis treści|содержание|оглавление|目录|目次|목차|"
)

// Words of sentences.
const (
	ruleOpeners = "|never|always|don't|don’t|do|avoid|must|use|prefer|only|stop|ask|nie|niemals|immer|jamais|" +
		"toujours|ne|nunca|siempre|sempre|não|mai|nooit|altijd|nigdy|zawsze|никогда|всегда|не|нельзя|asla|不要|" +
		"禁止|必须|永远|必ず|絶対|절대|항상|"
	// orderWords, anywhere in a paragraph, make it a rule.
	orderWords = negations + "always|must|should|need|needs|only|use|prefer|immer|toujours|siempre|sempre|всегда|" +
		"必须|"
	// askingWords make a gap a request to the reader, as in "[your name]".
	askingWords = "|your|the|reason|what|why|how|who|when|where|which|describe|description|add|insert|enter|fill|" +
		"list|brief|short|e.g|todo|tbd|here|"
	// exceptionWords mark a sentence that a short form must keep.
	exceptionWords = "|unless|except|exception|exceptions|only if|only when|only for|only on|only in|but not|" +
		"but only|not apply|doesn't apply|otherwise|however|other than|apart from|is fine|are fine|is ok|is okay|" +
		"is allowed|are allowed|exempt|außer|ausnahme|es sei denn|nur wenn|sauf|à moins|excepto|salvo|a menos|" +
		"exceto|tranne|behalve|tenzij|chyba że|oprócz|кроме|исключение|только если|hariç|trừ khi|除非|除了|除外|" +
		"例外|ただし|但是|除く|以外|예외|제외|다만|"
	// filePhrases mark a paragraph as being about the file.
	filePhrases = "|each note|every note|this file|this log|this document|this section|each entry|every entry|" +
		"new entries|add entries|one entry|one line per|append-only|append only|log of updates|like this|" +
		"in this shape|diese datei|ce fichier|cette section|este archivo|este arquivo|questo file|dit bestand|" +
		"этот файл|本文件|此文件|このファイル|이 파일|"
	newestFirst = "|newest first|newest at the top|newest at top|newest on top|newest entries first|latest first|" +
		"latest at the top|latest on top|most recent first|most recent at the top|reverse chronological|" +
		"neueste zuerst|neueste oben|plus récent en haut|más reciente primero|mais recente primeiro|новые сверху|" +
		"最新在上|倒序|新しい順|최신순|"
	// nothingYet are whole placeholders. "No", "none" or "nothing" with only
	// fillerWords after it is one too.
	nothingYet = "|empty|tbd|todo|n/a|coming soon|to be added|to be filled|noch keine|noch keine einträge|" +
		"noch nichts|keine|leer|aucun|aucune|vide|rien pour l'instant|aucune pour l'instant|ninguna|ninguno|" +
		"nada aún|vacío|nenhum|nenhuma|nada ainda|vazio|nessuna|nog geen|brak|пусто|пока пусто|пока нет|" +
		"пока ничего|暂无|暂无记录|无|待补充|なし|まだなし|まだありません|特になし|없음|아직 없음|"
	fillerWords = "|yet|so|far|here|now|for|at|the|moment|currently|recorded|logged|added|captured|documented|made|" +
		"have|has|been|active|items|rules|notes|mistakes|"
)

const (
	weekdays = "|mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun|monday|tuesday|wednesday|thursday|friday|saturday|" +
		"sunday|montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|lundi|mardi|mercredi|jeudi|vendredi|" +
		"samedi|dimanche|lunes|martes|miércoles|jueves|viernes|sábado|domingo|月|火|水|木|金|土|日|周一|周二|周三|" +
		"周四|周五|周六|周日|월|화|수|목|금|토|일|"
	zones = "|Z|AM|PM|am|pm|UTC|GMT|BST|CET|CEST|MSK|IST|JST|KST|SGT|AEST|BRT|ET|EST|EDT|CT|CST|CDT|MST|MDT|PT|PST|" +
		"PDT|"
	// monthNames has a line for each language.
	monthNames = `january february march april may june july august september october november december
januar februar märz april mai juni juli august september oktober november dezember
janvier février mars avril mai juin juillet août septembre octobre novembre décembre
janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
januari februari maart april mei juni juli augustus september oktober november december
stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
января февраля марта апреля мая июня июля августа сентября октября ноября декабря
январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık`
	verifiedWords = "|verified|reverified|checked|rechecked|confirmed|validated|geprüft|bestätigt|vérifié|verificado|" +
		"verificato|проверено|已验证|已核实|確認|確認済み|확인|"
)
