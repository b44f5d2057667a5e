package api_test

import (
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
)

func load(t *testing.T) *openapi3.T {
	contract, err := api.Load()
	pigtest.Check(t, err)
	return contract
}

func TestTheContractAndItsExamplesAreValid(t *testing.T) {
	pigtest.Check(t, load(t).Validate(t.Context(), openapi3.EnableExamplesValidation()))
}

func TestEveryOperationIsDescribed(t *testing.T) {
	for path, item := range load(t).Paths.Map() {
		for method, operation := range item.Operations() {
			if operation.OperationID == "" || operation.Summary == "" {
				t.Errorf("%s %s lacks an id or a summary", method, path)
			}
			refusals := 0
			for status, reply := range operation.Responses.Map() {
				if status >= "400" {
					refusals++
				}
				for _, media := range reply.Value.Content {
					if media.Example == nil && len(media.Examples) == 0 && media.Schema.Value.Example == nil {
						t.Errorf("%s %s has no example of its %s", method, path, status)
					}
				}
			}
			if refusals == 0 && strings.HasPrefix(path, "/v1/") {
				t.Errorf("%s %s lists no error", method, path)
			}
		}
	}
}

func TestTheContractKnowsAllThatTheDomainDoes(t *testing.T) {
	for _, variant := range domain.Variants() {
		if !api.VariantChoice(variant.Key).Valid() {
			t.Errorf("the variant %s cannot be chosen", variant.Key)
		}
	}
	for _, ending := range domain.Endings() {
		if !api.EndingChoice(ending.Key).Valid() {
			t.Errorf("the ending %s cannot be chosen", ending.Key)
		}
	}
	for _, bot := range domain.Strategies() {
		if !api.StrategyChoice(bot.Key).Valid() {
			t.Errorf("the strategy %s cannot be chosen", bot.Key)
		}
	}
	for _, code := range domain.Codes() {
		if !strings.Contains(string(api.YAML), "`"+string(code)+"`") {
			t.Errorf("the code %s is not described", code)
		}
	}
}

// An installed app must survive a new value or field in a reply.
func TestRepliesAreOpen(t *testing.T) {
	var check func(where string, schema *openapi3.Schema)
	check = func(where string, schema *openapi3.Schema) {
		if closed := schema.AdditionalProperties.Has; len(schema.Enum) > 0 || len(schema.OneOf) > 0 || closed != nil && !*closed {
			t.Errorf("%s is closed", where)
		}
		for name, property := range schema.Properties {
			check(where+"."+name, property.Value)
		}
		if schema.Items != nil {
			check(where, schema.Items.Value)
		}
	}
	for path, item := range load(t).Paths.Map() {
		for _, operation := range item.Operations() {
			for _, reply := range operation.Responses.Map() {
				for _, media := range reply.Value.Content {
					check(path, media.Schema.Value)
				}
			}
		}
	}
}
