# The exporter as an image. From the root of a clone:
#
#   docker build -f docs/Dockerfile -t exporter .

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /image/exporter ./cmd/exporter
# The starter configuration, and the folders that it writes to.
WORKDIR /image/data
RUN ../exporter init && mkdir exports spool ../tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /image/exporter /exporter
COPY --from=build --chown=65532:65532 /image/data /data
COPY --from=build --chown=65532:65532 /image/tmp /tmp
USER 65532:65532
WORKDIR /data
# With this address it starts only if EXPORTER_TOKEN, or the configuration, has a token.
ENV EXPORTER_LISTEN=0.0.0.0:8080 EXPORTER_SPOOL=/data/spool
EXPOSE 8080
ENTRYPOINT ["/exporter"]
CMD ["serve"]
