# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up -d
# The invite link is in: docker compose logs
services:
  rollunder:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put it in .env}
      ROLLUNDER_DATABASE_URL: ${ROLLUNDER_DATABASE_URL:-}
    volumes:
      - data:/data
    # Discord allows 1,000 logins a day, so a crash loop must end.
    restart: on-failure:10
    stop_grace_period: 20s

volumes:
  data:
