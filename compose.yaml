services:
  site:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://blackjack:${POSTGRES_PASSWORD:?Set it in .env}@database/blackjack
    volumes: ["site:/data"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "blackjack"]
      interval: 5s

volumes:
  site:
  database:
