# One image with every program. From the project's root:
#
#   docker build -f deploy/Dockerfile -t diorama:0.2.0 .

# Any Debian 12.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/install scripts/packages.txt scripts/
RUN scripts/install
COPY . .
ARG CCACHE_DIR=/var/cache/ccache
RUN --mount=type=cache,target=/var/cache/ccache --mount=type=cache,target=/root/.npm \
    cmake --preset release -DBUILD_TESTING=OFF && \
    scripts/build installable && \
    cpack --config build/CPackConfig.cmake -B /packages -D CPACK_COMPONENTS_ALL=runtime

FROM ${BASE}
LABEL org.opencontainers.image.title=Diorama org.opencontainers.image.licenses=MIT
# curl is for health checks, stunnel for a Redis that needs TLS, and tini passes signals on.
# Without systemd-standalone-sysusers, stunnel would bring all of systemd.
# Any user may write to the home folder, so the image runs under any id.
RUN --mount=type=bind,from=build,source=/packages,target=/packages \
    apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      /packages/diorama_*.deb ca-certificates curl stunnel4 systemd-standalone-sysusers tini && \
    apt-get clean && rm -rf /var/lib/apt/lists/* && \
    useradd --uid 10001 --user-group --home-dir /var/lib/diorama --shell /usr/sbin/nologin diorama && \
    install -d -o diorama -g diorama -m 1777 /var/lib/diorama
ENV DIORAMA_HOME=/var/lib/diorama
USER 10001:10001
WORKDIR /var/lib/diorama
EXPOSE 7400 7401 7480
ENTRYPOINT ["tini", "--"]
CMD ["diorama", "--help"]
