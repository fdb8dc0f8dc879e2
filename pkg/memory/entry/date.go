package entry

import "time"

// A Date is a calendar day, counted so that later days are greater and
// subtraction gives days. Zero means undated.
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = 719163 // 1970-01-01, counting 0001-01-01 as day one
)

// NewDate returns the given day, or zero if the calendar has none such.
func NewDate(year int, month time.Month, day int) Date {
	t := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if year < 1 || t.Month() != month || t.Day() != day {
		return 0
	}
	return Date(t.Unix()/secondsPerDay + unixEpoch)
}

// DateOf returns the day of t in t's own time zone.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// ParseDate reads YYYY-MM-DD, and returns zero for anything else.
func ParseDate(s string) Date {
	if s == "" { // the usual case, for which package time would make an error
		return 0
	}
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0
	}
	return DateOf(t)
}

// Time returns the day's midnight in UTC.
func (d Date) Time() time.Time {
	return time.Unix(int64(d-unixEpoch)*secondsPerDay, 0).UTC()
}

// String returns YYYY-MM-DD, or nothing for the zero date.
func (d Date) String() string {
	if d == 0 {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}
