# The binary is static, so the image holds little else. See docs/install.md.

FROM rust:1.95-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends musl-tools
RUN rustup target add wasm32-wasip2 "$(uname -m)-unknown-linux-musl"
WORKDIR /source
COPY . .
RUN TARGET_CC=musl-gcc cargo build --locked --release --target "$(uname -m)-unknown-linux-musl"
RUN deploy/image-files target/*-linux-musl/release/libretranslate-mcp /image

FROM scratch
COPY --from=build /image /
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV PATH=/usr/local/bin TRANSPORT=http HOST=0.0.0.0 PORT=8787
EXPOSE 8787
ENTRYPOINT ["libretranslate-mcp"]
