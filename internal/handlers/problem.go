package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"example.com/pig/api"
	"example.com/pig/internal/domain"
	"example.com/pig/internal/wire"
)

// statusOf is the one table from codes to statuses.
func statusOf(code domain.Code) int {
	switch code {
	case domain.InvalidRequest:
		return http.StatusBadRequest
	case domain.Unauthenticated:
		return http.StatusUnauthorized
	case domain.Forbidden:
		return http.StatusForbidden
	case domain.NotFound:
		return http.StatusNotFound
	case domain.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case domain.VersionMismatch:
		return http.StatusPreconditionFailed
	case domain.TooLarge:
		return http.StatusRequestEntityTooLarge
	case domain.UnsupportedMediaType:
		return http.StatusUnsupportedMediaType
	case domain.WrongDice, domain.ImpossibleTurn, domain.InvalidSheet, domain.IdempotencyKeyReused, domain.WebhookURLRefused:
		return http.StatusUnprocessableEntity
	case domain.RateLimited:
		return http.StatusTooManyRequests
	case domain.Internal:
		return http.StatusInternalServerError
	case domain.Unavailable:
		return http.StatusServiceUnavailable
	default: // the rest say that the game or the account is not in a state for it
		return http.StatusConflict
	}
}

// statusHungUp is nginx's mark for a client that left before its reply. It is only logged and counted.
const statusHungUp = 499

// refusalOf gives what a caller is told of an error. Of the service's own failures that is nothing.
func refusalOf(err error) *domain.Error {
	if refusal, ok := errors.AsType[*domain.Error](err); ok {
		return refusal
	}
	switch failure, ok := errors.AsType[*echo.HTTPError](err); {
	case ok && failure.Code == http.StatusNotFound:
		return domain.Refuse(domain.NotFound, "There is no such route. /docs lists them all.")
	case ok && failure.Code == http.StatusMethodNotAllowed:
		return domain.Refuse(domain.MethodNotAllowed, "This route does not take that method. The Allow header lists those that it does.")
	case ok && failure.Code == http.StatusBadRequest: // valid by the contract, but not for Go's types: a 31st of February, say
		if number, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return domain.InvalidField(pointer(strings.Split(number.Field, ".")), "%s must be a whole number, written without a point or an exponent.", number.Field)
		}
		return domain.Invalid(domain.Fault{Detail: sentence(failure.Message)})
	default:
		return domain.Refuse(domain.Internal, "Something went wrong on our side. Try again, and tell the operator the request_id if it lasts.")
	}
}

// writeProblem answers an error if it still can, and gives its code. A client that hung up has none.
func (s *Server) writeProblem(err error, c echo.Context) domain.Code {
	refusal, header := refusalOf(err), c.Response().Header()
	if c.Response().Committed {
		return refusal.Code
	}
	if errors.Is(err, context.Canceled) && c.Request().Context().Err() != nil {
		c.Response().WriteHeader(statusHungUp)
		return ""
	}
	status := statusOf(refusal.Code)
	switch status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		header.Set("Retry-After", strconv.Itoa(max(1, int(math.Ceil(refusal.RetryAfter.Seconds())))))
	}
	header.Del("Content-Disposition")
	header.Set("Content-Type", "application/problem+json")
	header.Set("Cache-Control", "no-store")
	s.config.Metrics.HTTP.Refused(refusal.Code)
	c.Response().WriteHeader(status)
	_ = json.NewEncoder(c.Response()).Encode(api.Problem{ // if the client has gone there is nobody to tell
		Type: "about:blank", Title: http.StatusText(status), Status: status, Code: string(refusal.Code), Detail: refusal.Detail,
		CurrentVersion: wire.Optional(refusal.CurrentVersion), RequestID: wire.Optional(header.Get(requestIDHeader)),
		Errors: wire.Each(refusal.Faults, func(f domain.Fault) api.Fault {
			return api.Fault{Field: wire.Optional(f.Field), Row: wire.Optional(f.Row), Column: wire.Optional(f.Column), Detail: f.Detail}
		}),
	})
	return refusal.Code
}
