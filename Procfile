# Several workers need REDIS_URL. Set TABLESIDE_PUBLIC_URL to the address that phones use.
web: python -m server serve --workers ${WEB_CONCURRENCY:-4}
