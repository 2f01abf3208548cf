package build

import (
	"os"
	"path"
	"path/filepath"
)

// javaPublicType finds a public type, and the braces that tell whether it lies within another.
var javaPublicType = pattern(`[{}]|\bpublic\s+(?:[a-z]+\s+)*?(?:class|record|enum|interface)\s+([\pL\d_$]+)`)

// arrangeJava removes an editor's declaration of a module, which would ask for the editor's libraries.
// It gives a file the name of its public class, as the compiler demands, where a platform or a teacher has renamed it.
func (j *job) arrangeJava() error {
	for _, name := range j.files.names(func(name string) bool { return extension(name) == ".java" }) {
		class := publicType(j.files.code(name))
		proper := path.Join(path.Dir(name), class+".java")
		var err error
		switch {
		case path.Base(name) == "module-info.java":
			err = os.Remove(filepath.Join(j.root, name))
		case class != "" && len(class) <= longestClass && j.files[proper] == nil:
			j.files[proper] = j.files[name]
			err = os.Rename(filepath.Join(j.root, name), filepath.Join(j.root, proper))
		default:
			continue
		}
		if err != nil {
			return err
		}
		delete(j.files, name)
	}
	return nil
}

// longestClass keeps a file's name within what systems allow.
const longestClass = 200

func publicType(code []byte) string {
	depth := 0
	for _, m := range javaPublicType().FindAllSubmatch(code, -1) {
		switch m[0][0] {
		case '{':
			depth++
		case '}':
			depth--
		default:
			if depth == 0 {
				return string(m[1])
			}
		}
	}
	return ""
}
