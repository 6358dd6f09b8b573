# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY deploy/constraints.txt .
RUN python -m venv /opt/songket
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY core core
COPY data data
RUN /opt/songket/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home songket \
    && install -d -o songket -g songket -m 700 /data /cache /backups
COPY --from=build /opt/songket /opt/songket
ENV PATH=/opt/songket/bin:$PATH \
    SONGKET_HOME=/data \
    XDG_CACHE_HOME=/cache \
    HF_HOME=/cache/hub \
    SONGKET_WEBHOOK_HOST=0.0.0.0
USER 10001
VOLUME ["/data", "/cache"]
HEALTHCHECK --interval=1m --timeout=30s --start-period=20m CMD ["songket", "health"]
ENTRYPOINT ["songket"]
CMD ["serve"]
