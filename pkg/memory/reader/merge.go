package reader

// hideMergeMarkers runs before the parser, which would take them for quotes
// and underlines.
func (r *reading) hideMergeMarkers() (markers []int) {
	inConflict := false
	for i := r.bodyStart; i < len(r.lines); i++ {
		text := r.lines[i].text
		if len(text) < 7 || len(text) > 7 && text[7] != ' ' {
			continue
		}
		switch text[:7] {
		case "<<<<<<<":
			inConflict = true
		case ">>>>>>>":
			inConflict = false
		case "|||||||":
			if !inConflict {
				continue
			}
		case "=======":
			if len(text) > 7 || !inConflict && r.couldBeTitle(i-1) {
				continue
			}
		default:
			continue
		}
		r.lines[i].hidden, markers = true, append(markers, i)
	}
	return markers
}

func (r *reading) couldBeTitle(i int) bool {
	return i >= 0 && r.lines[i].text != "" && !hasMarker(r.lines[i].text) && r.followsGap(i)
}

func (r *reading) reportMergeMarkers(markers []int) {
	said := false
	for _, i := range markers {
		l := &r.lines[i]
		if l.fenced {
			l.hidden = false
			continue
		}
		if l.text[0] == '<' || !said && l.text[0] == '>' {
			r.report(i, "merge markers are left in the file",
				"keep the lines you want and delete the markers; until then both sides are read")
			said = true
		}
	}
}
