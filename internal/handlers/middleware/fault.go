package middleware

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"

	"example.com/pig/internal/domain"
)

// faultsOf flattens kin-openapi's tree of errors, and says each in plain words.
func faultsOf(err error, parameter *openapi3.Parameter, faults []domain.Fault) []domain.Fault {
	if err == nil || len(faults) >= maxFaults {
		return faults
	}
	switch err := err.(type) { //nolint:errorlint // each level of the tree is wanted, not the first match in it
	case openapi3.MultiError:
		for _, each := range err {
			faults = faultsOf(each, parameter, faults)
		}
		return faults
	case *openapi3filter.RequestError:
		if err.Err != nil {
			return faultsOf(err.Err, err.Parameter, faults)
		}
	case *openapi3.SchemaError:
		return append(faults, schemaFault(err, parameter))
	}
	switch {
	case parameter == nil:
		return append(faults, domain.Fault{Detail: sentence("The body cannot be read: ", err)})
	case errors.Is(err, openapi3filter.ErrInvalidRequired):
		return append(faults, domain.Fault{Field: parameter.Name, Detail: sentence(parameter.Name, " is needed")})
	default:
		return append(faults, domain.Fault{Field: parameter.Name, Detail: sentence(parameter.Name, " must be ", kindOf(parameter.Schema.Value))})
	}
}

func schemaFault(err *openapi3.SchemaError, parameter *openapi3.Parameter) domain.Fault {
	path := err.JSONPointer()
	if parameter != nil {
		return domain.Fault{Field: parameter.Name, Detail: sentence(parameter.Name, " ", demandOf(err))}
	}
	if quoted, ok := strings.CutSuffix(strings.TrimPrefix(err.Reason, "property "), " is unsupported"); ok {
		name, _ := strconv.Unquote(quoted)
		if len(path) == 0 || path[len(path)-1] != name {
			path = append(path, name)
		}
		return unknownField(path, err.Schema)
	}
	return fieldFault(path, demandOf(err))
}

// unknownField is the fault of a path whose last step is not a field of its object.
func unknownField(path []string, object *openapi3.Schema) domain.Fault {
	name, known := strconv.Quote(path[len(path)-1]), strings.Join(slices.Sorted(maps.Keys(object.Properties)), ", ")
	return domain.Fault{Field: pointer(path), Detail: sentence("There is no field ", name, " here. The fields are ", known)}
}

func fieldFault(path []string, demand string) domain.Fault {
	subject := cmp.Or(strings.Join(path, "."), "The body")
	return domain.Fault{Field: pointer(path), Detail: sentence(subject, " ", demand)}
}

func tooManyItems(list *openapi3.Schema) string {
	return fmt.Sprintf("can have at most %d items", *list.MaxItems)
}

// demandOf ends a sentence about a field with what the contract demands of it.
func demandOf(err *openapi3.SchemaError) string {
	schema := err.Schema
	switch err.SchemaField {
	case "required":
		return "is needed"
	case "minLength", "minItems":
		return "cannot be empty"
	case "maxLength":
		return fmt.Sprintf("is too long: it has more than %d characters", *schema.MaxLength)
	case "maxItems":
		return tooManyItems(schema)
	default:
		return "must be " + kindOf(schema)
	}
}

// kindOf describes the values that a schema allows.
func kindOf(schema *openapi3.Schema) string {
	switch {
	case len(schema.Enum) > 0:
		return "one of " + strings.ReplaceAll(strings.Trim(fmt.Sprint(schema.Enum), "[]"), " ", ", ")
	case schema.Type.Is(openapi3.TypeInteger) && schema.Min != nil && schema.Max != nil:
		return fmt.Sprintf("a whole number from %.0f to %.0f", *schema.Min, *schema.Max)
	case schema.Format == "date-time":
		return "a time such as 2026-03-14T15:09:26Z"
	case schema.Type.Is(openapi3.TypeBoolean):
		return "true or false"
	case schema.Type.Is(openapi3.TypeArray):
		return "a list, each item " + kindOf(schema.Items.Value)
	case schema.Type.Is(openapi3.TypeObject):
		return "a JSON object"
	default:
		return "text, and not empty"
	}
}

// pointer writes an RFC 6901 JSON pointer.
func pointer(path []string) string {
	var text strings.Builder
	for _, step := range path {
		text.WriteString("/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(step))
	}
	return text.String()
}

// sentence joins words, which may quote the caller, into one line of bounded length.
func sentence(words ...any) string {
	const longest = 300
	text := []rune(fmt.Sprint(words...))
	return strings.TrimSuffix(string(text[:min(len(text), longest)]), ".") + "."
}
