# From the root of a clone: docker build --file deploy/Dockerfile --tag tallynight .
# Then: docker run --publish 8000:8000 --volume data:/data --volume backups:/backups tallynight
FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres,sso]" \
    && useradd --system --uid 1000 tallynight \
    && install --directory --owner tallynight --mode 700 /data /backups

USER tallynight
ENV TALLYNIGHT_DATA=/data TALLYNIGHT_BACKUPS=/backups
VOLUME /data /backups
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health/')"]
ENTRYPOINT ["tallynight"]
CMD ["serve", "--host", "0.0.0.0"]
