# From the repository's root: docker build -f docker/Dockerfile -t safelight:0.3.0 .
# The base is Debian 13 with Node 24 and npm.
ARG BASE=node:24-trixie-slim

FROM $BASE AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates python3
WORKDIR /source
COPY . .
RUN docker/assemble.sh /app && docker/add-postgresql-client.sh /opt/postgresql

FROM $BASE
COPY docker/system-packages.sh /tmp/
RUN /tmp/system-packages.sh
COPY --from=build /opt/postgresql /opt/postgresql
RUN ln -s /opt/postgresql/bin/* /usr/local/bin/
COPY --from=build /app /app
WORKDIR /app
ENV HOME=/tmp NODE_ENV=production SAFELIGHT_HOST=::
ENV UV_THREADPOOL_SIZE=32 LD_PRELOAD=libjemalloc.so.2 MALLOC_CONF=narenas:2,dirty_decay_ms:500,background_thread:true
USER 1000:1000
EXPOSE 8080
# An init, to reap what LibreOffice and killed decoders leave behind.
ENTRYPOINT ["tini", "--"]
CMD ["node", "dist/apps/api/main.js"]
