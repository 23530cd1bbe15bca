# Untested: no Docker engine has built this file. See docs/guides/run-the-service.md.
FROM node:24-trixie AS build
WORKDIR /app
COPY . .
# `npm ci` also builds. This image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
RUN npm ci \
  && npm pack --pack-destination /tmp \
  && npm prune --omit=dev --ignore-scripts \
  && tar -xzf /tmp/headwater-*.tgz -C /opt \
  && mv node_modules /opt/package/

FROM node:24-trixie-slim
COPY --from=build /opt/package /opt/headwater
RUN ln -s /opt/headwater/dist/headwater.js /usr/local/bin/headwater \
  && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production HEADWATER_DATA=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 7411
ENTRYPOINT ["headwater"]
CMD ["serve", "--host", "0.0.0.0"]
