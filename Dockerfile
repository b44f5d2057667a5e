FROM --platform=$BUILDPLATFORM docker.io/library/golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
# What `pig version` and pig_build_info report.
ARG RELEASE=devel
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -o /out/pig \
    -ldflags="-s -w -X main.release=$RELEASE -X main.imageDatabase=/data/pig.db" ./cmd/api \
    && mkdir /out/empty

FROM scratch
# Webhooks to https addresses need the certificates.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/pig /pig
# A new volume takes its owner from /data. SQLite puts large sorts in /tmp.
COPY --from=build --chown=65532:65532 /out/empty /data
COPY --from=build --chown=65532:65532 /out/empty /tmp
USER 65532:65532
WORKDIR /data
VOLUME /data
# The address and the database are chosen at the start, in cmd/api/image.go.
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["/pig", "healthcheck"]
ENTRYPOINT ["/pig"]
