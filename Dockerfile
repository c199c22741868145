FROM python:3.11-slim AS build
RUN python -m venv /opt/regloom
COPY . /source
RUN /opt/regloom/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/regloom /opt/regloom
RUN useradd --create-home --uid 1000 regloom && install -d -m 700 -o regloom /data /cache
USER regloom
# The installation is read-only, so compiled kernels need a folder of their own.
ENV PATH=/opt/regloom/bin:$PATH NUMBA_CACHE_DIR=/cache REGLOOM_DATA_DIR=/data REGLOOM_AUTH=accounts
VOLUME /data
EXPOSE 8000
CMD ["regloom", "serve", "--host", "0.0.0.0"]
