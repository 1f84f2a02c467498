# Settings go in a file named .env, beside this one, so that every `up` has them.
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
      NINTHBOX_TABLE_BUDGET: ${NINTHBOX_TABLE_BUDGET:-}
      NINTHBOX_ADDRESS_BUDGET: ${NINTHBOX_ADDRESS_BUDGET:-}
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

  # Caddy stays up through a later plain `up`, which knows only the password that is in .env.
  password-check:
    profiles: [https]
    image: caddy:2-alpine
    env_file:
      - path: .env
        required: false
    environment:
      PASSWORD_IN_USE: ${NINTHBOX_PASSWORD:-}
    command:
      - sh
      - -c
      - |
        [ -n "$$NINTHBOX_PASSWORD" ] && [ -n "$$PASSWORD_IN_USE" ] && exit
        [ "$$NINTHBOX_OPEN" = yes ] && exit
        echo "Put NINTHBOX_PASSWORD in .env, or NINTHBOX_OPEN=yes to let anyone make tables." >&2
        exit 1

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
    depends_on:
      app:
        condition: service_started
      password-check:
        condition: service_completed_successfully

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.99.0/24

volumes:
  tables:
  certificates:
