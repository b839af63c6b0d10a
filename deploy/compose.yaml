# Tallynight on SQLite, behind Caddy, which gets the certificate. From the root of a clone:
#   TALLYNIGHT_PUBLIC_URL=https://games.example docker compose --file deploy/compose.yaml up --detach
# The set-up link is in the log of the tallynight service.
name: tallynight

services:
  tallynight:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      TALLYNIGHT_PUBLIC_URL: ${TALLYNIGHT_PUBLIC_URL:?set it to the address that people will use}
      TALLYNIGHT_DATABASE_URL: ${TALLYNIGHT_DATABASE_URL:-}
      TALLYNIGHT_OIDC_ISSUER: ${TALLYNIGHT_OIDC_ISSUER:-}
      TALLYNIGHT_OIDC_CLIENT_ID: ${TALLYNIGHT_OIDC_CLIENT_ID:-}
      TALLYNIGHT_OIDC_CLIENT_SECRET: ${TALLYNIGHT_OIDC_CLIENT_SECRET:-}
      TALLYNIGHT_OIDC_NAME: ${TALLYNIGHT_OIDC_NAME:-}
    volumes:
      # `down --volumes` removes both. For backups that outlast it, name a folder that user 1000
      # owns in place of the second volume.
      - data:/data
      - backups:/backups
    stop_grace_period: 1m # It makes a backup as it stops.
    restart: unless-stopped

  proxy:
    image: caddy:2
    command: caddy reverse-proxy --from ${TALLYNIGHT_PUBLIC_URL} --to tallynight:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  backups:
  certificates:
