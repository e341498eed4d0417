# docker build -t rollunder .
# docker run -d -e DISCORD_TOKEN -v rollunder:/data rollunder
FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --system rollunder \
    && install -d -o rollunder -m 700 /data

USER rollunder
# A config.yaml in /data is the host's house rules.
WORKDIR /data
ENV ROLLUNDER_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
ENTRYPOINT ["rollunder"]
CMD ["run"]
