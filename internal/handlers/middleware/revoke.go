package middleware

import (
	"context"
	"errors"

	"github.com/labstack/echo/v4"

	"example.com/pig/internal/account"
	"example.com/pig/internal/domain"
)

// endIfRevoked lets [Guard.KeepOpen] end a read when its token is revoked.
// If the reply has not begun, it is then a 401, or after a ban a 403.
func endIfRevoked(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		info := InfoOf(c.Request().Context())
		if info.role != rolePlayer {
			return next(c)
		}
		ctx, end := context.WithCancelCause(c.Request().Context())
		defer end(nil)
		info.end = end
		c.SetRequest(c.Request().WithContext(ctx))

		err := next(c)
		cause := context.Cause(ctx)
		if err != nil && (errors.Is(cause, account.ErrBadToken) || domain.CodeOf(cause) == domain.Banned) {
			return cause
		}
		return err
	}
}

// watchToken ends an open request when its token is revoked, until stop is called.
func (g *Guard) watchToken(info *Info) (stop func()) {
	if info.end == nil {
		return func() {}
	}
	return g.config.Accounts.OnRevoke(info.Account, info.token, info.end)
}
