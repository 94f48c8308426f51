# Builds an image from the packed tarball. In a clone, after `npm pack`:
#   docker build -f config/Dockerfile -t forkline .

# The full image has the compiler, for where SQLite has no prebuilt binary.
FROM node:22-bookworm AS install
COPY forkline-*.tgz /tmp/
RUN npm install --global --prefix /opt/forkline /tmp/forkline-*.tgz

FROM node:22-bookworm-slim
COPY --from=install /opt/forkline /opt/forkline
RUN install -d -o node -g node -m 700 /home/node/.forkline
ENV PATH=/opt/forkline/bin:$PATH
USER node
WORKDIR /home/node
# forkline.yaml, .env and the data.
VOLUME /home/node/.forkline
EXPOSE 8787
ENTRYPOINT ["forkline"]
CMD ["start"]
