package guard

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"heed/internal/plain"
	"heed/internal/secret"
	"heed/internal/shell"
	"heed/pkg/event"
)

// A value is a text, which may also be a number. Tools often send "19.99".
// Numbers are exact fractions, so that 90 is not below 100 * 0.9.
type value struct {
	text   string
	number *big.Rat
}

// number returns the decimal number that text spells, or nil.
func number(text string) *big.Rat {
	const longest = 100
	// The checks keep out hexadecimals, fractions and huge exponents.
	_, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if len(text) > longest || len(exponent) > len("-100") || strings.Trim(text, "0123456789.+-eE") != "" {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}

func valueOf(text string) value { return value{text, number(strings.TrimSpace(text))} }

// evaluate tries an "if" on a call's input. One that cannot be evaluated holds,
// since the call may be the very mistake that it is there to stop.
func evaluate(source string, input event.JSON) (holds bool, reason string) {
	e, err := parseExpression(source)
	if err != nil {
		return false, "" // Check reports it
	}
	holds, err = e.test(input)
	switch {
	case err != nil:
		return true, code(source) + " cannot be evaluated, so the guard applies: " + err.Error() + "."
	case !holds:
		return false, code(source) + " is false."
	}
	var given []string
	for _, field := range e.fields(nil) {
		if text, found := input.Field(field); found {
			given = append(given, shown(field+" = "+text))
		}
	}
	return true, strings.TrimSuffix(code(source)+" is true: "+strings.Join(given, ", "), ": ") + "."
}

func shown(text string) string { return plain.Clip(secret.Mask(plain.Line(text)), 80) }

func (e *expression) test(input event.JSON) (bool, error) {
	switch e.operator {
	case "&&", "||":
		// One side can settle it, even if the other cannot be evaluated.
		settling := e.operator == "||"
		left, leftErr := e.operands[0].test(input)
		right, rightErr := e.operands[1].test(input)
		if leftErr == nil && left == settling || rightErr == nil && right == settling {
			return settling, nil
		}
		return !settling, cmp.Or(leftErr, rightErr)
	case "!":
		holds, err := e.operands[0].test(input)
		return !holds, err
	case "has":
		text, _ := input.Field(e.operands[0].text)
		return text != "", nil
	case fieldLeaf, truthLeaf:
		v, err := e.value(input)
		if err == nil && v.text != "true" && v.text != "false" {
			err = fmt.Errorf("%s is neither true nor false", e.text)
		}
		return v.text == "true", err
	}
	order, err := e.compare(input)
	sign := [...]string{"<", "=", ">"}[order+1]
	if e.operator == "!=" {
		return order != 0, err
	}
	return strings.Contains(e.operator, sign), err
}

// compare orders two numbers as numbers, and two texts, such as dates, as texts.
func (e *expression) compare(input event.JSON) (int, error) {
	left, leftErr := e.operands[0].value(input)
	right, rightErr := e.operands[1].value(input)
	ordered := !shell.Among(e.operator, "== !=")
	quoted := e.operands[0].operator == textLeaf || e.operands[1].operator == textLeaf
	switch {
	case leftErr != nil || rightErr != nil:
		return 0, cmp.Or(leftErr, rightErr)
	case left.number != nil && right.number != nil:
		return left.number.Cmp(right.number), nil
	case ordered && !quoted && (!isDate(left.text) || !isDate(right.text)):
		return 0, cmp.Or(e.operands[0].notNumber(left), e.operands[1].notNumber(right))
	}
	return strings.Compare(left.text, right.text), nil
}

func isDate(text string) bool {
	return len(text) >= len("2006-01-02") && text[4] == '-' && text[7] == '-'
}

func (e *expression) notNumber(v value) error {
	if v.number != nil {
		return nil
	}
	return fmt.Errorf("%s is no number", shown(e.text+" = "+strconv.Quote(v.text)))
}

func (e *expression) value(input event.JSON) (value, error) {
	switch e.operator {
	case numberLeaf, textLeaf, truthLeaf:
		return valueOf(e.text), nil
	case fieldLeaf:
		text, found := input.Field(e.text)
		if !found {
			return value{}, fmt.Errorf("the call has no field %s", e.text)
		}
		return valueOf(text), nil
	case "len":
		v, err := e.operands[0].value(input)
		if count, isList := input.Field(e.operands[0].text + ".#"); isList {
			return valueOf(count), err
		}
		return valueOf(strconv.Itoa(utf8.RuneCountInString(v.text))), err
	}
	var numbers []*big.Rat
	for _, operand := range e.operands {
		v, err := operand.value(input)
		if err := cmp.Or(err, operand.notNumber(v)); err != nil {
			return value{}, err
		}
		numbers = append(numbers, v.number)
	}
	result, err := calculate(e.operator, numbers[0], numbers[len(numbers)-1])
	return value{result.RatString(), result}, err
}

func calculate(operator string, a, b *big.Rat) (*big.Rat, error) {
	result := new(big.Rat)
	switch operator {
	case "abs":
		return result.Abs(a), nil
	case "+":
		return result.Add(a, b), nil
	case "-":
		return result.Sub(a, b), nil
	case "*":
		return result.Mul(a, b), nil
	}
	if b.Sign() == 0 {
		return result, errors.New("it divides by zero")
	}
	result.Quo(a, b)
	if operator == "%" {
		whole := new(big.Rat).SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
		result.Sub(a, whole.Mul(whole, b))
	}
	return result, nil
}
