//go:build unix

package process

// entry is a row of the system's process table.
type entry struct {
	id, parent, group int
	// threads is 0 where it is not known.
	threads  int
	resident int64 // bytes
}

// family is the members of a leader's process group, and their descendants.
func family(table []entry, leader int) []entry {
	var members []entry
	children := map[int][]entry{}
	for _, row := range table {
		if row.id == leader || row.group == leader {
			members = append(members, row)
		} else {
			children[row.parent] = append(children[row.parent], row)
		}
	}
	for i := 0; i < len(members); i++ {
		id := members[i].id
		members = append(members, children[id]...)
		delete(children, id)
	}
	return members
}
