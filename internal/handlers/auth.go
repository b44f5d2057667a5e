package handlers

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/getkin/kin-openapi/routers"
	"github.com/labstack/echo/v4"

	"example.com/pig/internal/domain"
)

// role is who a caller is. The values are the contract's names for its security schemes.
type role string

const (
	roleAnyone   role = ""
	rolePlayer   role = "playerToken"
	roleOperator role = "operatorKey"
	roleReader   role = "operatorReadKey"
)

// rolesOf gives who the contract lets call an operation. It is empty if the operation takes no token at all.
func rolesOf(route *routers.Route) map[role]bool {
	security := route.Spec.Security
	if route.Operation.Security != nil {
		security = *route.Operation.Security
	}
	roles := map[role]bool{}
	for _, alternative := range security {
		if len(alternative) == 0 {
			roles[roleAnyone] = true
		}
		for scheme := range alternative {
			roles[role(scheme)] = true
		}
	}
	return roles
}

// admit checks the rates and the token, before any of the body is read.
func (s *Server) admit(route *routers.Route) echo.MiddlewareFunc {
	roles := rolesOf(route)
	off := roles[roleOperator] && !roles[rolePlayer] && s.config.OperatorKey == "" && s.config.OperatorReadKey == ""
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			ctx := c.Request().Context()
			x := exchangeOf(ctx)
			c.Response().Header().Set("Cache-Control", "private, no-cache")
			c.Response().Header().Add("Vary", "Authorization")
			if off {
				return domain.Refuse(domain.NotFound, "The operator's routes are off. Set PIG_OPERATOR_KEY to turn them on.")
			}
			if s.limits != nil {
				x.address = addressOf(c)
			}
			if err := s.limits.request(x); err != nil {
				return err
			}
			if len(roles) > 0 {
				if err := s.authorize(ctx, x, roles); err != nil {
					return err
				}
			}
			if err := s.limits.caller(x); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// authorize refuses a bad token even where none is needed, so that an app learns of it at once.
func (s *Server) authorize(ctx context.Context, x *exchange, roles map[role]bool) (err error) {
	header := x.echo.Request().Header.Get("Authorization")
	scheme, token, _ := strings.Cut(header, " ")
	switch token = strings.TrimSpace(token); {
	case header == "" && roles[roleAnyone]:
		return nil
	case !strings.EqualFold(scheme, "Bearer") || token == "":
		if !roles[rolePlayer] {
			return domain.Refuse(domain.Unauthenticated, "Send the operator's key as Authorization: Bearer <key>.")
		}
		return domain.Refuse(domain.Unauthenticated, "Send your token as Authorization: Bearer <token>. POST /v1/players gives one.")
	case isKey(token, s.config.OperatorKey):
		x.role = roleOperator
	case isKey(token, s.config.OperatorReadKey):
		x.role = roleReader
	default:
		if x.player, err = s.config.Accounts.Authenticate(ctx, token); err != nil {
			return err
		}
		x.role = rolePlayer
	}
	switch {
	case roles[x.role] || roles[roleAnyone]:
		return nil
	case x.role == rolePlayer:
		return domain.Refuse(domain.Forbidden, "Only the operator may do that.")
	case roles[roleOperator]:
		return domain.Refuse(domain.Forbidden, "This key is for reading the operator's routes only.")
	default:
		return domain.Refuse(domain.Forbidden, "This needs a player's token, not the operator's key.")
	}
}

// isKey compares hashes, so that the time taken shows neither the key nor its length.
func isKey(token, key string) bool {
	if key == "" {
		return false
	}
	given, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(key))
	return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}
