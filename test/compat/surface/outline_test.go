package surface

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// An outline is the API of some packages as Go declarations, a file for each package.
// Unlike apidiff's own export data, it can be reviewed, and any later Go can read it.
type outline struct {
	files map[*types.Package]*file
}

type file struct {
	imports      map[string]bool
	declarations map[string]string // by name
}

func outlineOf(t *testing.T, packages []*types.Package) string {
	o := outline{files: map[*types.Package]*file{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				o.declare(object)
			}
		}
	}
	var archive txtar.Archive
	for pkg, f := range o.files {
		source := "package " + pkg.Name() + "\n\n"
		for _, path := range slices.Sorted(maps.Keys(f.imports)) {
			source += fmt.Sprintf("import %q\n", path)
		}
		for _, name := range slices.Sorted(maps.Keys(f.declarations)) {
			source += f.declarations[name] + "\n"
		}
		formatted, err := format.Source([]byte(source))
		if err != nil {
			t.Fatalf("%v in\n%s", err, source)
		}
		archive.Files = append(archive.Files, txtar.File{Name: pkg.Path(), Data: append(formatted, '\n')})
	}
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	return string(txtar.Format(&archive))
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

// reference is how declare first spells a named type, so as to find it again.
var reference = regexp.MustCompile(`«([^»]+)»\.(\w+)`)

// declare writes an object's declaration, and those of the module's types that it names.
func (o outline) declare(object types.Object) {
	pkg := object.Pkg()
	if o.files[pkg] == nil {
		o.files[pkg] = &file{imports: map[string]bool{}, declarations: map[string]string{}}
	}
	f := o.files[pkg]
	if _, begun := f.declarations[object.Name()]; begun {
		return
	}
	f.declarations[object.Name()] = ""
	named := map[string]*types.Package{}
	text := declaration(object, func(p *types.Package) string {
		named[p.Path()] = p
		return "«" + p.Path() + "»"
	})
	f.declarations[object.Name()] = reference.ReplaceAllStringFunc(text, func(match string) string {
		parts := reference.FindStringSubmatch(match)
		home, name := named[parts[1]], parts[2]
		if strings.HasPrefix(home.Path(), module+"/") {
			o.declare(home.Scope().Lookup(name))
		}
		if home == pkg {
			return name
		}
		f.imports[home.Path()] = true
		return home.Name() + "." + name
	})
}

// madeUpName is what the compiler calls some results that have no name.
var madeUpName = regexp.MustCompile(`#\w+ `)

func declaration(object types.Object, q types.Qualifier) string {
	name, spelt := object.Name(), types.TypeString(object.Type(), q)
	switch object := object.(type) {
	case *types.Const:
		if strings.HasPrefix(spelt, "untyped ") {
			spelt = ""
		}
		return fmt.Sprintf("const %s %s = %s", name, spelt, object.Val().ExactString())
	case *types.Func:
		if object.Signature().TypeParams().Len() > 0 {
			spelt += " {}" // the language asks for a body
		}
		return "func " + name + madeUpName.ReplaceAllString(strings.TrimPrefix(spelt, "func"), "")
	case *types.TypeName:
		return typeDeclaration(object, q)
	default:
		return "var " + name + " " + spelt
	}
}

func typeDeclaration(object *types.TypeName, q types.Qualifier) string {
	// A generic type is spelt with its parameters.
	_, head, _ := strings.Cut(types.TypeString(object.Type(), q), "».")
	if isInternal(object.Pkg().Path()) { // users cannot name it, so only its identity counts
		return "type " + head + " struct{}"
	}
	target := types.Unalias(object.Type())
	named, _ := target.(*types.Named)
	// An alias of an internal type makes all of that type public.
	if object.IsAlias() && (named == nil || named.Obj().Pkg() == nil || !isInternal(named.Obj().Pkg().Path())) {
		return "type " + head + " = " + types.TypeString(target, q)
	}
	text := "type " + head + " " + shape(named.Underlying(), q) + "\n"
	if types.IsInterface(named) {
		return text
	}
	receiver := object.Name()
	if named.TypeParams().Len() > 0 {
		var params []string
		for param := range named.TypeParams().TypeParams() {
			params = append(params, param.String())
		}
		receiver += "[" + strings.Join(params, ", ") + "]"
	}
	ofValue := types.NewMethodSet(named)
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method := selection.Obj(); method.Exported() {
			star := ""
			if ofValue.Lookup(nil, method.Name()) == nil {
				star = "*"
			}
			text += "func (" + star + receiver + ") " + strings.TrimPrefix(declaration(method, q), "func ") + "\n"
		}
	}
	return text
}

// shape spells a type with what is unexported reduced to what a user can tell of it.
func shape(underlying types.Type, q types.Qualifier) string {
	switch u := underlying.(type) {
	case *types.Struct:
		lines := fields(u, q)
		if !types.Comparable(u) {
			lines = append(lines, "_ [0]func() // not comparable")
		}
		return "struct {\n" + strings.Join(lines, "\n") + "\n}"
	case *types.Interface:
		if !u.IsMethodSet() {
			break
		}
		var lines []string
		for method := range u.Methods() {
			if method.Exported() {
				lines = append(lines, strings.TrimPrefix(declaration(method, q), "func "))
			}
		}
		if len(lines) < u.NumMethods() {
			lines = append(lines, "sealed()")
		}
		return "interface {\n" + strings.Join(lines, "\n") + "\n}"
	}
	return types.TypeString(underlying, q)
}

// fields lists the exported fields, with those of unexported embedded structs.
func fields(s *types.Struct, q types.Qualifier) (lines []string) {
	for field := range s.Fields() {
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		switch {
		case field.Exported() && field.Embedded():
			lines = append(lines, types.TypeString(field.Type(), q))
		case field.Exported():
			lines = append(lines, field.Name()+" "+types.TypeString(field.Type(), q))
		case field.Embedded() && isStruct:
			lines = append(lines, fields(inner, q)...)
		}
	}
	return lines
}
