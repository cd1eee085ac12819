FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.txt /src \
    && useradd --create-home blackjack \
    && install -d -m 700 -o blackjack /data
USER blackjack
ENV BLACKJACK_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
