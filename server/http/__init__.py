"""What all routes share: bodies, cookies, passwords, addresses, and rendering a page.

A request comes in through `transport` and passes `middleware` before it reaches a route.
It may import `worker` and what lies below that.
"""
