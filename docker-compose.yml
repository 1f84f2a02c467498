name: ninthbox

services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${NINTHBOX_HOST:-127.0.0.1}:${NINTHBOX_PORT:-8000}:8000"
    environment:
      NINTHBOX_REDIS: redis://redis:6379
      # Without it, invite links would name the container's own address.
      NINTHBOX_PUBLIC_URL: ${NINTHBOX_PUBLIC_URL:-http://localhost:${NINTHBOX_PORT:-8000}}
      NINTHBOX_PASSWORD: ${NINTHBOX_PASSWORD:-}
      # Only Caddy's word is taken for a visitor's address.
      NINTHBOX_TRUSTED_PROXIES: 172.29.99.250
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # A move is answered only once it is on disk, and no table is ever evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - tables:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      NINTHBOX_DOMAIN: ${NINTHBOX_PUBLIC_URL:-localhost}
    networks:
      default:
        ipv4_address: 172.29.99.250
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [app]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.99.0/24

volumes:
  tables:
  certificates:
