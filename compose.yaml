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
    # This also starts it after a reboot. If its log shows it crashing over and over, stop it:
    # Discord allows 1,000 connections a day.
    restart: unless-stopped
    stop_grace_period: 20s

volumes:
  data:
