package middleware

import (
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/domain"
)

// maxFaults bounds a refusal, whatever the size of the request.
const maxFaults = 20

// validate checks a request against its operation in the contract. Echo has
// already found the route, so kin-openapi's router is not used.
func validate(route *routers.Route) echo.MiddlewareFunc {
	body := route.Operation.RequestBody
	options := &openapi3filter.Options{
		MultiError: true,
		// A default written into a PATCH would reset what the caller left out.
		SkipSettingDefaults: true,
		// Sheets go to our own reader as bytes.
		ExcludeRequestBody: body == nil || body.Value.Content.Get(jsonType) == nil,
		KeepValidatedValue: true,
	}
	// The token has been checked by now.
	operation, checked := *route.Operation, *route
	operation.Security, checked.Operation = &openapi3.SecurityRequirements{}, &operation

	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			input := &openapi3filter.RequestValidationInput{Request: c.Request(), Route: &checked, Options: options, PathParams: map[string]string{}}
			for i, name := range c.ParamNames() {
				input.PathParams[name] = c.ParamValues()[i]
			}
			faults := faultsOf(openapi3filter.ValidateRequest(c.Request().Context(), input), nil, strayParameters(c, &operation))
			if len(faults) > 0 {
				return domain.Invalid(faults[:min(len(faults), maxFaults)]...)
			}
			return next(c)
		}
	}
}

// strayParameters keeps a misspelt dry_run from storing a game. Reads let them by, for the sake of cache busters.
func strayParameters(c echo.Context, operation *openapi3.Operation) (faults []domain.Fault) {
	if c.Request().Method == http.MethodGet || c.Request().URL.RawQuery == "" {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.QueryParams())) {
		if operation.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			faults = append(faults, domain.Fault{Field: name, Detail: sentence("This route has no parameter ", strconv.Quote(name))})
		}
	}
	return faults
}
