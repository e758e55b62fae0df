# The full image has the C++ compiler that praat-parselmouth needs on ARM, where it has no wheel.
FROM python:3.14-trixie AS build
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN python -m venv /opt/sonqol \
    && /opt/sonqol/bin/pip install -q --no-cache-dir -c /source/constraints.txt "/source[listen,scale]"

FROM python:3.14-slim-trixie
RUN useradd --uid 10001 --create-home sonqol \
    && install -d -o sonqol -m 700 /data \
    && install -d -o sonqol /models
ENV PATH=/opt/sonqol/bin:$PATH SONQOL_HOME=/data SONQOL_CACHE=/models SONQOL_HOST=0.0.0.0
COPY --from=build /opt/sonqol /opt/sonqol
USER 10001
# Empty, the image has the tracker's networks only, and voices are downloaded on first use.
ARG FETCH=--fetch
# hadolint ignore=SC2086
RUN SONQOL_HOME=/tmp/check sonqol doctor $FETCH && rm -r /tmp/check
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --interval=15s --timeout=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["sonqol"]
CMD ["serve"]
