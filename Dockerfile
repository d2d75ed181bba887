# Not run: no image has been built from this file yet. See docs/deployment.md.

FROM rust:1.95-bookworm AS build
RUN rustup target add wasm32-wasip2
WORKDIR /source
COPY . .
RUN cargo build --locked --release -p libretranslate-mcp

FROM debian:bookworm-slim
# The roots are for a LibreTranslate on HTTPS, and curl for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/libretranslate-mcp /usr/local/bin/
COPY LICENSE /usr/share/doc/libretranslate-mcp/
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV TRANSPORT=http HOST=0.0.0.0 PORT=8787
EXPOSE 8787
HEALTHCHECK --interval=30s --timeout=5s \
    CMD curl --fail --silent --noproxy '*' "http://127.0.0.1:$PORT/health" || exit 1
ENTRYPOINT ["libretranslate-mcp"]
