FROM python:3.11-slim

# The client is already built, so the image needs no Node.
RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/requirements.lock /source
RUN useradd --uid 10001 ninthbox && install -d -m 700 -o ninthbox /data

USER ninthbox
ENV NINTHBOX_HOST=0.0.0.0 NINTHBOX_PORT=8000 NINTHBOX_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"NINTHBOX_PORT\"]}/healthz')"]
ENTRYPOINT ["ninthbox"]
